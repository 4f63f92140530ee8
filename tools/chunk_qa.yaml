identity:
  author: seamcut
  name: chunk_qa
  label: {en_US: Q&A pairs, zh_Hans: 问答分段, ja_JP: Q&A ペア, pt_BR: Perguntas e respostas}
description:
  human:
    en_US: For a Q&A knowledge base. Finds the pairs in an FAQ written with headings, bold questions, Q and A labels, collapsible details, tables or CSV. Other text is kept under its headings.
    zh_Hans: 用于“问答”知识库。从标题、加粗问题、“问/答”标记、折叠块、表格或 CSV 中找出问答对。其余文字以所属标题为问题保留。
    ja_JP: Q&A ナレッジベース用。見出し、太字の質問、Q と A のラベル、折りたたみ、表、CSV から質問と回答の組を見つけます。それ以外の文章は見出しを質問として残します。
    pt_BR: Para uma base de perguntas e respostas. Encontra os pares em um FAQ escrito com títulos, perguntas em negrito, rótulos de pergunta e resposta, blocos recolhíveis, tabelas ou CSV. O resto do texto fica sob seus títulos.
  llm: Extracts the question and answer pairs that are already written in one FAQ-style Markdown document. It does not invent questions. Pass the full document in input_text, or a file, never both. Returns result, whose qa_chunks is a list of objects with question and answer. Text outside any pair is returned with its heading path as the question.
parameters:
  - name: input_text
    type: string
    form: llm
    required: false
    label: {en_US: Text, zh_Hans: 文本, ja_JP: テキスト, pt_BR: Texto}
    human_description:
      en_US: The Markdown or plain text to cut. Set this or File, not both.
      zh_Hans: 要切分的 Markdown 或纯文本。与“文件”二选一。
      ja_JP: 分割する Markdown またはプレーンテキスト。「ファイル」とどちらか一方だけを指定します。
      pt_BR: O Markdown ou texto simples a dividir. Informe este campo ou Arquivo, não ambos.
    llm_description: The whole document, verbatim, as Markdown or plain text with its line breaks. Not a URL, a path or a summary. Required unless file is given.
  - name: file
    type: file
    form: llm
    required: false
    label: {en_US: File, zh_Hans: 文件, ja_JP: ファイル, pt_BR: Arquivo}
    human_description:
      en_US: A Markdown or text file, in place of Text. Its encoding is detected. Convert PDF and Word files first.
      zh_Hans: Markdown 或文本文件，用来代替“文本”。编码会自动识别。PDF 和 Word 文件请先转换。
      ja_JP: 「テキスト」の代わりに渡す Markdown またはテキストのファイル。文字コードは自動判定します。PDF や Word は先に変換してください。
      pt_BR: Um arquivo Markdown ou de texto, no lugar de Texto. A codificação é detectada. Converta antes os arquivos PDF e Word.
    llm_description: An uploaded Markdown or text file. Leave it out when input_text is given.
  - name: encoding
    type: string
    form: form
    required: false
    default: auto
    label: {en_US: File encoding, zh_Hans: 文件编码, ja_JP: ファイルの文字コード, pt_BR: Codificação do arquivo}
    human_description:
      en_US: The encoding of File, such as utf-8 or windows-1251. With auto it is detected, and the text output names any but UTF-8.
      zh_Hans: “文件”的编码，例如 utf-8 或 gb18030。设为 auto 时自动识别，若不是 UTF-8，会在 text 输出中注明。
      ja_JP: 「ファイル」の文字コード（utf-8、cp932 など）。auto では自動判定し、UTF-8 以外なら text 出力に示します。
      pt_BR: A codificação de Arquivo, como utf-8 ou windows-1252. Com auto ela é detectada, e a saída text informa qualquer uma que não seja UTF-8.
  - name: title
    type: string
    form: llm
    required: false
    label: {en_US: Title, zh_Hans: 文档标题, ja_JP: タイトル, pt_BR: Título do documento}
    human_description:
      en_US: The document's title, put before the headings so that chunks of similar documents can be told apart. It is said once if the document has the same.
      zh_Hans: 文档的标题，放在各级标题之前，以便区分相似文档的分段。若文档本身有相同标题，只出现一次。
      ja_JP: 文書のタイトル。見出しの前に付け、似た文書のチャンクを区別できるようにします。文書に同じタイトルがあれば 1 回だけ付けます。
      pt_BR: O título do documento, posto antes dos títulos de seção para distinguir trechos de documentos parecidos. Aparece uma só vez se o documento já o tiver.
    llm_description: The document's title, if it is known and the text does not begin with it. Otherwise leave it out.
  - name: title_from_name
    type: boolean
    form: form
    required: false
    default: true
    label: {en_US: File name as title, zh_Hans: 用文件名作标题, ja_JP: ファイル名をタイトルにする, pt_BR: Nome do arquivo como título}
    human_description:
      en_US: When Title is empty and the document has no title of its own, use the name of File, less its extension.
      zh_Hans: “文档标题”为空且文档本身没有标题时，使用“文件”的名称（不含扩展名）。
      ja_JP: 「タイトル」が空欄で文書にもタイトルがない場合、拡張子を除いたファイル名を使います。
      pt_BR: Se Título do documento estiver vazio e o documento não tiver título próprio, usa o nome do Arquivo, sem a extensão.
  - name: include_context
    type: boolean
    form: form
    required: false
    default: true
    label: {en_US: Include context, zh_Hans: 附带上下文, ja_JP: コンテキストを付ける, pt_BR: Incluir contexto}
    human_description:
      en_US: Start each answer with the title and headings above its question, so that it makes sense alone.
      zh_Hans: 在每个答案开头加上文档标题和问题所属的标题，使其单独阅读也能理解。
      ja_JP: 各回答の先頭にタイトルと質問の上位の見出しを付け、単独でも意味が通るようにします。
      pt_BR: Começa cada resposta com o título do documento e os títulos acima da pergunta, para que faça sentido sozinha.
  - name: max_block_size
    type: number
    form: form
    required: false
    default: 16384
    min: 0
    label: {en_US: Maximum answer size, zh_Hans: 最大答案长度, ja_JP: 回答の最大サイズ, pt_BR: Tamanho máximo da resposta}
    human_description:
      en_US: An answer with more characters than this comes in pieces, which repeat the question and any table header. With 0 it stays whole.
      zh_Hans: 字符数超过此值的答案会分成多段，每段重复问题和表头。设为 0 则保持完整。
      ja_JP: この文字数を超える回答は分割し、それぞれに質問と表のヘッダーを繰り返します。0 にすると分割しません。
      pt_BR: Uma resposta com mais caracteres que isto vem em partes, que repetem a pergunta e o cabeçalho de tabela. Com 0 fica inteira.
  - name: infer_headings
    type: boolean
    form: form
    required: false
    default: true
    label: {en_US: Infer headings, zh_Hans: 推断标题, ja_JP: 見出しを推定する, pt_BR: Inferir títulos}
    human_description:
      en_US: In text with no Markdown headings, as from a PDF or Word file, take numbered titles, articles of laws and bold lines for headings.
      zh_Hans: 文本没有 Markdown 标题时（例如来自 PDF 或 Word），把带编号的标题、法律条文和加粗的行当作标题。
      ja_JP: PDF や Word から取り出したテキストなど、Markdown の見出しがない場合に、番号付きの題名、法令の条、太字の行を見出しとして扱います。
      pt_BR: Em texto sem títulos Markdown, como o de um PDF ou Word, trata títulos numerados, artigos de leis e linhas em negrito como títulos de seção.
  - name: question_column
    type: string
    form: form
    required: false
    label: {en_US: Question column, zh_Hans: 问题列, ja_JP: 質問の列, pt_BR: Coluna das perguntas}
    human_description:
      en_US: The name of the column that holds the questions, in a table or CSV file. Left empty, a name such as Question is looked for.
      zh_Hans: 表格或 CSV 文件中存放问题的列名。留空则查找“问题”“Question”等列名。
      ja_JP: 表や CSV ファイルで質問が入っている列の名前。空欄なら「質問」「Question」などの列を探します。
      pt_BR: O nome da coluna que contém as perguntas, em uma tabela ou arquivo CSV. Se ficar vazio, procura um nome como Pergunta.
  - name: answer_column
    type: string
    form: form
    required: false
    label: {en_US: Answer column, zh_Hans: 答案列, ja_JP: 回答の列, pt_BR: Coluna das respostas}
    human_description:
      en_US: The name of the column that holds the answers. Left empty, a name such as Answer is looked for. The row's other cells follow the answer.
      zh_Hans: 存放答案的列名。留空则查找“答案”“Answer”等列名。同一行的其他单元格附在答案之后。
      ja_JP: 回答が入っている列の名前。空欄なら「回答」「Answer」などの列を探します。同じ行のほかのセルは回答の後に付けます。
      pt_BR: O nome da coluna que contém as respostas. Se ficar vazio, procura um nome como Resposta. As outras células da linha vêm depois da resposta.
output_schema:
  type: object
  properties:
    result:
      $ref: https://dify.ai/schemas/v1/qa_structure.json
extra:
  python:
    source: tools/chunk_qa.py
