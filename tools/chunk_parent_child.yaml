identity:
  author: seamcut
  name: chunk_parent_child
  label: {en_US: Parent-child chunks, zh_Hans: 父子分段, ja_JP: 親子チャンク, pt_BR: Trechos pai-filho}
description:
  human:
    en_US: For a Parent-child knowledge base. Parents are sections. Children are small, carry their headings, and are what gets searched.
    zh_Hans: 用于“父子”知识库。父分段是章节；子分段短小、带有所属标题，用于检索。
    ja_JP: 親子ナレッジベース用。親はセクションです。子は小さく、見出しが付き、検索の対象になります。
    pt_BR: Para uma base de conhecimento Pai-filho. Os pais são seções. Os filhos são pequenos, levam seus títulos e são o que entra na busca.
  llm: Splits one Markdown or plain-text document into sections (parents), and each section into small passages (children). Use it when a search should match a short passage but return its whole section. Pass the full document in input_text, or a file, never both. Returns result, whose parent_child_chunks is a list of objects with parent_content and child_contents.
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
  - name: parent_size
    type: number
    form: form
    required: false
    default: 4096
    min: 1
    label: {en_US: Parent size, zh_Hans: 父分段长度, ja_JP: 親のサイズ, pt_BR: Tamanho do pai}
    human_description:
      en_US: The most characters in a parent, which is what the language model reads. A longer section becomes several parents. A table or code block is split only if it alone is longer.
      zh_Hans: 父分段的最大字符数，父分段是语言模型读到的内容。更长的章节会分成多个父分段。表格或代码块只有自身超过此长度时才会被切开。
      ja_JP: 言語モデルが読む親チャンクの最大文字数。長いセクションは複数の親になります。表やコードは、それ単独で超える場合にだけ分割します。
      pt_BR: O máximo de caracteres de um pai, que é o que o modelo de linguagem lê. Uma seção maior vira vários pais. Uma tabela ou um bloco de código só é dividido se, sozinho, for maior.
  - name: child_size
    type: number
    form: form
    required: false
    default: 384
    min: 1
    label: {en_US: Child size, zh_Hans: 子分段长度, ja_JP: 子のサイズ, pt_BR: Tamanho do filho}
    human_description:
      en_US: The most characters in a child, not counting the headings put in front. Only children are embedded. A table or code block that fits stays whole.
      zh_Hans: 子分段的最大字符数，不含加在开头的标题。只有子分段会被嵌入。放得下的表格或代码块保持完整。
      ja_JP: 子チャンクの最大文字数（先頭に付ける見出しは含みません）。埋め込まれるのは子だけです。収まる表やコードは分断しません。
      pt_BR: O máximo de caracteres de um filho, sem contar os títulos postos no início. Só os filhos viram embeddings. Uma tabela ou um bloco de código que caiba fica inteiro.
  - name: parent_mode
    type: select
    form: form
    required: false
    default: paragraph
    label: {en_US: Parent mode, zh_Hans: 父分段模式, ja_JP: 親のモード, pt_BR: Modo do pai}
    human_description:
      en_US: Whether a match returns its section or the whole document. Whole document suits short ones only, and ignores Parent size.
      zh_Hans: 命中时返回所在章节还是全文。“全文”只适合短文档，且不受“父分段长度”限制。
      ja_JP: ヒットしたときにセクションを返すか、全文を返すかを選びます。「全文」は短い文書向けで、「親のサイズ」は使いません。
      pt_BR: Define se um resultado devolve sua seção ou o documento inteiro. Documento inteiro só serve para textos curtos e ignora o Tamanho do pai.
    options:
      - value: paragraph
        label: {en_US: Section, zh_Hans: 章节, ja_JP: セクション, pt_BR: Seção}
      - value: full-doc
        label: {en_US: Whole document, zh_Hans: 全文, ja_JP: 全文, pt_BR: Documento inteiro}
  - name: max_split_level
    type: number
    form: form
    required: false
    default: 6
    min: 1
    max: 6
    label: {en_US: Deepest heading level, zh_Hans: 最深标题级别, ja_JP: 分割する見出しの深さ, pt_BR: Nível de título mais profundo}
    human_description:
      en_US: Headings down to this level, from 1 to 6, start a new parent. With 2, subsections stay in their H2 section.
      zh_Hans: 到此级别（1 至 6）为止的标题会开始新的父分段。设为 2 时，子章节留在所属的二级章节中。
      ja_JP: このレベル（1〜6）までの見出しで新しい親を始めます。2 にすると、下位のセクションは H2 のセクションに含まれます。
      pt_BR: Títulos até este nível, de 1 a 6, iniciam um novo pai. Com 2, as subseções ficam na sua seção H2.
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
      $ref: https://dify.ai/schemas/v1/parent_child_structure.json
extra:
  python:
    source: tools/chunk_parent_child.py
