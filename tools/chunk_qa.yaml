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
  llm: Extracts the question and answer pairs that are already written in one FAQ-style document (a PDF, an office file or text). It does not invent questions. Pass the full document in input_text, or a file, never both. Returns result, whose qa_chunks is a list of objects with question and answer. Text outside any pair is returned with its heading path as the question.
parameters:
  - name: file
    type: file
    form: llm
    required: false
    label: {en_US: File, zh_Hans: 文件, ja_JP: ファイル, pt_BR: Arquivo}
    human_description:
      en_US: A PDF, Word, Excel, PowerPoint, mail, picture or text file. Set this or Text.
      zh_Hans: PDF、Word、Excel、PowerPoint、邮件、图片或文本文件。与“文本”二选一。
      ja_JP: PDF、Word、Excel、PowerPoint、メール、画像、テキストのファイル。「テキスト」とどちらか一方を指定します。
      pt_BR: Um arquivo PDF, Word, Excel, PowerPoint, de e-mail, imagem ou texto. Informe este campo ou Texto.
    llm_description: An uploaded PDF, office, mail, picture or text file. Leave it out when input_text is given.
  - name: input_text
    type: string
    form: llm
    required: false
    label: {en_US: Text, zh_Hans: 文本, ja_JP: テキスト, pt_BR: Texto}
    human_description:
      en_US: Use it in place of File when an earlier node gives text.
      zh_Hans: 上游节点输出文本时，用它代替“文件”。
      ja_JP: 前のノードがテキストを出力する場合に「ファイル」の代わりに使います。
      pt_BR: Use no lugar de Arquivo quando um nó anterior fornece texto.
    llm_description: The whole document, verbatim, as Markdown or plain text with its line breaks. Not a URL, a path or a summary. Required unless file is given.
  - name: title
    type: string
    form: llm
    required: false
    label: {en_US: Title, zh_Hans: 文档标题, ja_JP: タイトル, pt_BR: Título do documento}
    human_description:
      en_US: Set it to tell similar documents apart. It heads each chunk.
      zh_Hans: 需要区分相似文档时填写。它位于每个分段的开头。
      ja_JP: 似た文書を区別したいときに指定します。各チャンクの先頭に付きます。
      pt_BR: Defina para distinguir documentos parecidos. Ele abre cada trecho.
    llm_description: The document's title, if it is known and the text does not begin with it. Otherwise leave it out.
  - name: max_block_size
    type: number
    form: form
    required: false
    default: 16384
    min: 0
    label: {en_US: Maximum answer size, zh_Hans: 最大答案长度, ja_JP: 回答の最大サイズ, pt_BR: Tamanho máximo da resposta}
    human_description:
      en_US: Lower it to split long answers, each piece under its question. With 0 they are never split.
      zh_Hans: 想切开长答案时调小，每一部分都带有问题。设为 0 则从不切开。
      ja_JP: 長い回答を分割するには小さくします（質問は繰り返します）。0 なら分割しません。
      pt_BR: Diminua para dividir respostas longas, cada parte com sua pergunta. Com 0 nunca são divididas.
  - name: vision_model
    type: model-selector
    scope: llm&vision
    form: form
    required: false
    default: {} # No model. With no default, Dify hides the tool from an agent.
    label:
      en_US: 'Vision model (empty: no scans)'
      zh_Hans: 视觉模型（留空：不识别扫描件）
      ja_JP: ビジョンモデル（空欄：スキャン不可）
      pt_BR: 'Modelo de visão (vazio: sem digitalizações)'
    human_description:
      en_US: Choose one to read scans and large pictures. They are sent to it, at its usual price.
      zh_Hans: 需要识别扫描件和大图时选择。图片会发送给该模型，并照常计费。
      ja_JP: スキャンや大きな画像を読むときに選びます。画像はこのモデルに送られ、通常の料金がかかります。
      pt_BR: Escolha um para ler digitalizações e imagens grandes. Elas são enviadas a ele, pelo preço normal.
  - name: question_column
    type: string
    form: form
    required: false
    label:
      en_US: 'Question column (empty: detected)'
      zh_Hans: 问题列（留空：自动识别）
      ja_JP: 質問の列（空欄：自動判定）
      pt_BR: 'Coluna das perguntas (vazio: detectada)'
    human_description:
      en_US: Name it if a table's questions are not under a header such as Question.
      zh_Hans: 表格中问题所在列的表头不是“问题”之类时填写。
      ja_JP: 表の質問の列名が「質問」などでないときに指定します。
      pt_BR: Informe se as perguntas de uma tabela não estão sob um cabeçalho como Pergunta.
  - name: answer_column
    type: string
    form: form
    required: false
    label:
      en_US: 'Answer column (empty: detected)'
      zh_Hans: 答案列（留空：自动识别）
      ja_JP: 回答の列（空欄：自動判定）
      pt_BR: 'Coluna das respostas (vazio: detectada)'
    human_description:
      en_US: Name it if a table's answers are not under a header such as Answer.
      zh_Hans: 表格中答案所在列的表头不是“答案”之类时填写。
      ja_JP: 表の回答の列名が「回答」などでないときに指定します。
      pt_BR: Informe se as respostas de uma tabela não estão sob um cabeçalho como Resposta.
  - name: include_context
    type: boolean
    form: form
    required: false
    default: true
    label: {en_US: Include context, zh_Hans: 附带上下文, ja_JP: コンテキストを付ける, pt_BR: Incluir contexto}
    human_description:
      en_US: Turn it off to leave out the title and headings that start each answer.
      zh_Hans: 不想在每个答案开头加上文档标题和各级标题时关闭。
      ja_JP: 各回答の先頭にタイトルと見出しを付けない場合はオフにします。
      pt_BR: Desative para omitir os títulos que abrem cada resposta.
  - name: title_from_name
    type: boolean
    form: form
    required: false
    default: true
    label: {en_US: File name as title, zh_Hans: 用文件名作标题, ja_JP: ファイル名をタイトルにする, pt_BR: Nome do arquivo como título}
    human_description:
      en_US: Turn it off if your file names mean nothing. They are used only where there is no title.
      zh_Hans: 文件名没有意义时关闭。只有文档没有标题时才会使用文件名。
      ja_JP: ファイル名に意味がないときはオフにします。タイトルがない場合にだけ使われます。
      pt_BR: Desative se os nomes dos arquivos nada dizem. Eles só são usados quando não há título.
  - name: infer_headings
    type: boolean
    form: form
    required: false
    default: true
    label: {en_US: Infer headings, zh_Hans: 推断标题, ja_JP: 見出しを推定する, pt_BR: Inferir títulos}
    human_description:
      en_US: Turn it off if numbered or bold lines are wrongly taken for headings.
      zh_Hans: 带编号或加粗的行被误当作标题时关闭。
      ja_JP: 番号付きの行や太字の行が誤って見出しになるときはオフにします。
      pt_BR: Desative se linhas numeradas ou em negrito forem tomadas por títulos sem o ser.
  - name: encoding
    type: string
    form: form
    required: false
    default: auto
    label: {en_US: File encoding, zh_Hans: 文件编码, ja_JP: ファイルの文字コード, pt_BR: Codificação do arquivo}
    human_description:
      en_US: Change it if a text file comes out garbled, to a name such as windows-1251.
      zh_Hans: 文本文件出现乱码时更改，例如 gb18030。
      ja_JP: テキストファイルが文字化けするときに cp932 などを指定します。
      pt_BR: Mude se um arquivo de texto sair ilegível, para um nome como windows-1252.
output_schema:
  type: object
  properties:
    result:
      $ref: https://dify.ai/schemas/v1/qa_structure.json
extra:
  python:
    source: tools/chunk_qa.py
