identity:
  author: seamcut
  name: chunk_semantic
  label: {en_US: Semantic chunks, zh_Hans: 语义分段, ja_JP: セマンティック分割, pt_BR: Trechos semânticos}
description:
  human:
    en_US: Cuts where the topic changes, as judged by your workspace's embedding model, for a General knowledge base. It suits long prose with few headings, and embeds the text once more to do so.
    zh_Hans: 借助工作区的嵌入模型在话题转换处切分，用于“通用”知识库。适合标题很少的长文，为此会额外嵌入一遍文本。
    ja_JP: ワークスペースの埋め込みモデルで話題の変わり目を見つけて分割します（汎用ナレッジベース用）。見出しの少ない長文向けで、そのために本文を 1 回多く埋め込みます。
    pt_BR: Corta onde o assunto muda, segundo o modelo de embedding do seu workspace, para uma base de conhecimento Geral. Serve para prosa longa com poucos títulos e, para isso, gera embeddings do texto mais uma vez.
  llm: Splits one document into passages where its topic changes, using an embedding model. Use it for transcripts and long prose with few headings; for structured Markdown, chunk is faster and free. Pass the full document in input_text, or a file, never both. Returns result, a list of strings in document order.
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
  - name: max_chunk_size
    type: number
    form: form
    required: false
    default: 1024
    min: 1
    label: {en_US: Maximum chunk size, zh_Hans: 最大分段长度, ja_JP: 最大チャンクサイズ, pt_BR: Tamanho máximo do trecho}
    human_description:
      en_US: In characters, not counting the headings put in front. A longer table or code block stays whole up to Maximum block size.
      zh_Hans: 以字符计，不含加在开头的标题。更长的表格或代码块在“最大内容块长度”以内会保持完整。
      ja_JP: 文字数で指定します（先頭に付ける見出しは含みません）。これより長い表やコードは「最大ブロックサイズ」までは分断しません。
      pt_BR: Em caracteres, sem contar os títulos postos no início. Uma tabela ou um bloco de código maior fica inteiro até o Tamanho máximo do bloco.
  - name: min_chunk_size
    type: number
    form: form
    required: false
    min: 1
    label: {en_US: Minimum chunk size, zh_Hans: 最小分段长度, ja_JP: 最小チャンクサイズ, pt_BR: Tamanho mínimo do trecho}
    human_description:
      en_US: A shorter chunk joins a neighbour where there is room. Empty means an eighth of the maximum.
      zh_Hans: 短于此长度的分段会在容量允许时并入相邻分段。留空则为最大值的八分之一。
      ja_JP: これより短いチャンクは、余裕があれば隣と結合します。空欄の場合は最大値の 8 分の 1 です。
      pt_BR: Um trecho menor é unido a um vizinho quando há espaço. Vazio significa um oitavo do máximo.
  - name: model
    type: model-selector
    scope: text-embedding
    form: form
    required: true
    label: {en_US: Embedding model, zh_Hans: 嵌入模型, ja_JP: 埋め込みモデル, pt_BR: Modelo de embedding}
    human_description:
      en_US: The model that judges where the topic changes. The document's sentences are sent to it, at its usual price.
      zh_Hans: 用来判断话题转换位置的模型。文档中的句子会发送给它，并按其正常价格计费。
      ja_JP: 話題の変わり目を判定するモデル。文書の文がこのモデルに送られ、通常の料金がかかります。
      pt_BR: O modelo que avalia onde o assunto muda. As frases do documento são enviadas a ele, pelo preço habitual.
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
  - name: max_block_size
    type: number
    form: form
    required: false
    min: 0
    label: {en_US: Maximum block size, zh_Hans: 最大内容块长度, ja_JP: 最大ブロックサイズ, pt_BR: Tamanho máximo do bloco}
    human_description:
      en_US: A table, code block or formula with more characters than this is split, and a table repeats its header. Empty means four times the maximum chunk size. With 0 it stays whole, and may be too long for the embedding model.
      zh_Hans: 字符数超过此值的表格、代码块或公式会被切开，表格会重复表头。留空则为最大分段长度的四倍。设为 0 则保持完整，但可能超出嵌入模型的上限。
      ja_JP: この文字数を超える表・コード・数式は分割し、表はヘッダーを繰り返します。空欄の場合は最大チャンクサイズの 4 倍です。0 にすると分割しませんが、埋め込みモデルの上限を超えることがあります。
      pt_BR: Uma tabela, um bloco de código ou uma fórmula com mais caracteres que isto é dividido, e a tabela repete o cabeçalho. Vazio significa quatro vezes o tamanho máximo do trecho. Com 0 fica inteiro, e pode ser longo demais para o modelo de embedding.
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
  - name: keep_link_targets
    type: boolean
    form: form
    required: false
    default: true
    label: {en_US: Keep link targets, zh_Hans: 保留链接地址, ja_JP: リンク先を残す, pt_BR: Manter destinos dos links}
    human_description:
      en_US: Links and images keep their addresses, so that an answer can cite and show them. Turn it off to embed only the words, which suits pages with many links.
      zh_Hans: 链接和图片保留地址，便于回答时引用和显示。关闭后只嵌入文字，适合链接很多的页面。
      ja_JP: リンクと画像のアドレスを残し、回答で引用・表示できるようにします。オフにすると文字だけを埋め込むため、リンクの多いページに向いています。
      pt_BR: Links e imagens mantêm seus endereços, para que uma resposta possa citá-los e exibi-los. Desative para incorporar só as palavras, o que convém a páginas com muitos links.
output_schema:
  type: object
  properties:
    result:
      $ref: https://dify.ai/schemas/v1/general_structure.json
extra:
  python:
    source: tools/chunk_semantic.py
