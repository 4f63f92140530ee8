identity:
  author: seamcut
  name: chunk_parent_child
  label: {en_US: Parent-child chunks, zh_Hans: 父子分段, ja_JP: 親子チャンク, pt_BR: Trechos pai-filho}
description:
  human:
    en_US: For a Parent-child knowledge base. Retrieves best. Parents are short passages or sections. Children carry their headings, and are what gets searched.
    zh_Hans: 用于“父子”知识库。检索效果最好。父分段是短段落或章节；子分段带有所属标题，用于检索。
    ja_JP: 親子ナレッジベース用。検索精度が最も高い方式です。親は短いパッセージまたはセクションです。子には見出しが付き、検索の対象になります。
    pt_BR: Para uma base de conhecimento Pai-filho. É a que melhor recupera. Os pais são passagens curtas ou seções. Os filhos levam seus títulos e são o que entra na busca.
  llm: Splits one Markdown or plain-text document into passages or sections (parents), and each into small pieces (children). Use it when a search should match a sentence or two but return the text around them. Pass the full document in input_text, or a file, never both. Returns result, whose parent_child_chunks is a list of objects with parent_content and child_contents.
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
    min: 1
    label: {en_US: Parent size, zh_Hans: 父分段长度, ja_JP: 親のサイズ, pt_BR: Tamanho do pai}
    human_description:
      en_US: The most characters in a parent, which is what the language model reads. Left empty, it is 1024 for passages and 4096 for sections. A table or code block is split only if it alone is longer.
      zh_Hans: 父分段的最大字符数，父分段是语言模型读到的内容。留空时，短段落为 1024，章节为 4096。表格或代码块只有自身超过此长度时才会被切开。
      ja_JP: 言語モデルが読む親チャンクの最大文字数。空欄ならパッセージは 1024、セクションは 4096 です。表やコードは、それ単独で超える場合にだけ分割します。
      pt_BR: O máximo de caracteres de um pai, que é o que o modelo de linguagem lê. Vazio, vale 1024 para passagens e 4096 para seções. Uma tabela ou um bloco de código só é dividido se, sozinho, for maior.
  - name: child_size
    type: number
    form: form
    required: false
    min: 1
    label: {en_US: Child size, zh_Hans: 子分段长度, ja_JP: 子のサイズ, pt_BR: Tamanho do filho}
    human_description:
      en_US: The most characters in a child, not counting the headings put in front. Left empty, it is a quarter of a passage, and otherwise 384. Only children are embedded. A table or code block that fits stays whole.
      zh_Hans: 子分段的最大字符数，不含加在开头的标题。留空时为短段落的四分之一，其他模式为 384。只有子分段会被嵌入。放得下的表格或代码块保持完整。
      ja_JP: 子チャンクの最大文字数（先頭に付ける見出しは含みません）。空欄ならパッセージの 4 分の 1、その他のモードでは 384 です。埋め込まれるのは子だけです。収まる表やコードは分断しません。
      pt_BR: O máximo de caracteres de um filho, sem contar os títulos postos no início. Vazio, vale um quarto da passagem, e nos outros modos 384. Só os filhos viram embeddings. Uma tabela ou um bloco de código que caiba fica inteiro.
  - name: parent_mode
    type: select
    form: form
    required: false
    default: passage
    label: {en_US: Parent mode, zh_Hans: 父分段模式, ja_JP: 親のモード, pt_BR: Modo do pai}
    human_description:
      en_US: What a match returns. A passage is indexed whole and in pieces, and retrieves best. Whole document suits short ones only, and ignores Parent size.
      zh_Hans: 命中时返回什么。“短段落”会整体和分片各建索引，检索效果最好。“全文”只适合短文档，且不受“父分段长度”限制。
      ja_JP: ヒットしたときに返す範囲です。「パッセージ」は全体と断片の両方で索引され、検索精度が最も高くなります。「全文」は短い文書向けで、「親のサイズ」は使いません。
      pt_BR: O que um resultado devolve. Uma passagem é indexada inteira e em pedaços, e é a que melhor recupera. Documento inteiro só serve para textos curtos e ignora o Tamanho do pai.
    options:
      - value: passage
        label: {en_US: Passage, zh_Hans: 短段落, ja_JP: パッセージ, pt_BR: Passagem}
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
  - name: delimiter
    type: string
    form: form
    required: false
    label: {en_US: Delimiter, zh_Hans: 分段标识符, ja_JP: 区切り文字, pt_BR: Delimitador}
    human_description:
      en_US: Plain text at which a new parent (or child, with Whole document) always starts, such as === or \n\n. Write \n for a line end and \t for a tab. The cut is before it at the start of a line, and elsewhere after it. It stays in the text.
      zh_Hans: 遇到这段纯文本时总是开始新的父分段（“全文”模式下为子分段），例如 === 或 \n\n。\n 表示换行，\t 表示制表符。位于行首时在其前切分，否则在其后切分。它会保留在文本中。
      ja_JP: 必ず新しい親（「全文」では子）を始める文字列（=== や \n\n など）。\n は改行、\t はタブです。行頭ではその前で、それ以外ではその後で切ります。文字列は本文に残ります。
      pt_BR: Texto simples em que sempre começa um novo pai (ou filho, com Documento inteiro), como === ou \n\n. Use \n para quebra de linha e \t para tabulação. O corte fica antes dele no início de uma linha, e depois dele nos outros casos. Ele permanece no texto.
  - name: max_tokens
    type: number
    form: form
    required: false
    min: 1
    label: {en_US: Maximum tokens in a child, zh_Hans: 子分段最大 token 数, ja_JP: 子の最大トークン数, pt_BR: Máximo de tokens do filho}
    human_description:
      en_US: Your embedding model's input limit, or less. No child passes it, headings included. Except in passages, it replaces an empty Child size. Set Tokenizer too, or UTF-8 bytes are counted.
      zh_Hans: 嵌入模型的输入上限或更小的值。任何子分段（含标题）都不会超过它。除“短段落”模式外，“子分段长度”留空时由它取代。请同时设置“分词器”，否则按 UTF-8 字节计数。
      ja_JP: 埋め込みモデルの入力上限以下の値。どの子も見出しを含めてこれを超えません。パッセージ以外では、「子のサイズ」が空欄ならその代わりになります。「トークナイザー」が空欄なら UTF-8 のバイト数で数えます。
      pt_BR: O limite de entrada do seu modelo de embedding, ou menos. Nenhum filho o ultrapassa, contando os títulos. Exceto em passagens, substitui um Tamanho do filho vazio. Defina também o Tokenizador, ou serão contados bytes UTF-8.
  - name: tokenizer
    type: string
    form: form
    required: false
    label: {en_US: Tokenizer, zh_Hans: 分词器, ja_JP: トークナイザー, pt_BR: Tokenizador}
    human_description:
      en_US: A name, never a path, such as tiktoken:cl100k_base or huggingface:intfloat/e5-small-v2. Dify's plugin daemon ships with tiktoken's common encodings; any other is downloaded on first use. On a server with no internet that is an error; leave this empty, or enter bytes, to count UTF-8 bytes.
      zh_Hans: 填写名称而非路径，例如 tiktoken:cl100k_base 或 huggingface:intfloat/e5-small-v2。Dify 的插件守护进程自带 tiktoken 的常用编码，其他分词器在首次使用时下载，服务器无法联网则会报错；留空或填 bytes 即按 UTF-8 字节计数。
      ja_JP: パスではなく名前を指定します（例 tiktoken:cl100k_base、huggingface:intfloat/e5-small-v2）。tiktoken の主なエンコーディングは Dify のプラグインデーモンに同梱されています。それ以外は初回にダウンロードするため、インターネットに出られないサーバーではエラーになります。空欄または bytes なら UTF-8 のバイト数で数えます。
      pt_BR: Um nome, nunca um caminho, como tiktoken:cl100k_base ou huggingface:intfloat/e5-small-v2. O daemon de plugins do Dify já traz as codificações comuns do tiktoken; qualquer outro é baixado no primeiro uso. Em um servidor sem internet isso dá erro; deixe vazio, ou digite bytes, para contar bytes UTF-8.
  - name: upload_images
    type: boolean
    form: form
    required: false
    default: false
    label: {en_US: Upload inline images, zh_Hans: 上传内嵌图片, ja_JP: 埋め込み画像をアップロード, pt_BR: Enviar imagens embutidas}
    human_description:
      en_US: Store each base64 Markdown image (PNG, JPEG, GIF or WebP) as a file in Dify and link it, so that Dify can attach it to its parent. Off, the image data is left out.
      zh_Hans: 把每张 base64 形式的 Markdown 图片（PNG、JPEG、GIF 或 WebP）存为 Dify 中的文件并改为链接，以便 Dify 将其附加到父分段。关闭时图片数据会被略去。
      ja_JP: base64 の Markdown 画像（PNG、JPEG、GIF、WebP）を Dify のファイルとして保存してリンクに置き換え、親チャンクに添付できるようにします。オフの場合、画像データは省きます。
      pt_BR: Guarda cada imagem Markdown em base64 (PNG, JPEG, GIF ou WebP) como arquivo no Dify e põe um link, para que o Dify possa anexá-la ao pai. Desligado, os dados da imagem são omitidos.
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
output_schema:
  type: object
  properties:
    result:
      $ref: https://dify.ai/schemas/v1/parent_child_structure.json
extra:
  python:
    source: tools/chunk_parent_child.py
