identity:
  author: seamcut
  name: chunk_qa
  label: {en_US: Q&A pairs, zh_Hans: 问答分段, ja_JP: Q&A ペア, pt_BR: Perguntas e respostas}
description:
  human:
    en_US: For a Q&A knowledge base. Finds the pairs in an FAQ written with headings, bold questions, Q and A labels, collapsible details or two-column tables. Other text is kept under its headings.
    zh_Hans: 用于“问答”知识库。从标题、加粗问题、“问/答”标记、折叠块或两列表格中找出问答对。其余文字以所属标题为问题保留。
    ja_JP: Q&A ナレッジベース用。見出し、太字の質問、Q と A のラベル、折りたたみ、2 列の表から質問と回答の組を見つけます。それ以外の文章は見出しを質問として残します。
    pt_BR: Para uma base de perguntas e respostas. Encontra os pares em um FAQ escrito com títulos, perguntas em negrito, rótulos de pergunta e resposta, blocos recolhíveis ou tabelas de duas colunas. O resto do texto fica sob seus títulos.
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
output_schema:
  type: object
  properties:
    result:
      $ref: https://dify.ai/schemas/v1/qa_structure.json
extra:
  python:
    source: tools/chunk_qa.py
