identity:
  author: seamcut
  name: chunk
  label: {en_US: Chunk, zh_Hans: 通用分段, ja_JP: チャンク分割, pt_BR: Dividir em trechos}
description:
  human:
    en_US: Cuts a document at its headings, blocks and sentences, for a General knowledge base. Tables and code stay whole, and each chunk starts with its headings.
    zh_Hans: 按标题、内容块和句子切分文档，用于“通用”知识库。表格和代码保持完整，每个分段以所属标题开头。
    ja_JP: 見出し・ブロック・文の切れ目で文書を分割します（汎用ナレッジベース用）。表とコードは分断せず、各チャンクの先頭に見出しを付けます。
    pt_BR: Divide um documento nos títulos, blocos e frases, para uma base de conhecimento Geral. Tabelas e código ficam inteiros, e cada trecho começa com seus títulos.
  llm: Splits one Markdown or plain-text document into passages ready to embed, search or read one at a time. Use it as the default chunker. Pass the full document in input_text, or a file, never both. Returns result, a list of strings in document order, each led by its heading path. No text is dropped, and tables and code stay whole unless they are very long.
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
      en_US: In characters, not counting the headings put in front. 1024 is about 250 tokens of English. A longer table or code block stays whole up to Maximum block size, unless Hard limit or Maximum tokens is set.
      zh_Hans: 以字符计，不含加在开头的标题。1024 个英文字符约为 250 个 token，中文则多得多。更长的表格或代码块在“最大内容块长度”以内会保持完整，除非设置了“硬性上限”或“最大 token 数”。
      ja_JP: 文字数で指定します（先頭に付ける見出しは含みません）。1024 文字は英語で約 250 トークン、日本語ではもっと多くなります。これより長い表やコードは、「厳密な上限」か「最大トークン数」を設定しない限り、「最大ブロックサイズ」までは分断しません。
      pt_BR: Em caracteres, sem contar os títulos postos no início. 1024 são cerca de 250 tokens em inglês. Uma tabela ou um bloco de código maior fica inteiro até o Tamanho máximo do bloco, salvo com Limite rígido ou Máximo de tokens.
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
  - name: chunk_overlap
    type: number
    form: form
    required: false
    default: 0
    min: 0
    label: {en_US: Overlap, zh_Hans: 重叠长度, ja_JP: オーバーラップ, pt_BR: Sobreposição}
    human_description:
      en_US: Up to this many characters from the end of the previous chunk are put before the content, within any hard or token limit.
      zh_Hans: 把上一分段末尾最多这么多字符放在正文之前，且不会超过硬性上限或 token 上限。
      ja_JP: 前のチャンクの末尾を、最大でこの文字数だけ本文の前に付けます。厳密な上限やトークン上限は超えません。
      pt_BR: Até este número de caracteres do fim do trecho anterior é posto antes do conteúdo, respeitando o limite rígido ou de tokens.
  - name: strategy
    type: select
    form: form
    required: false
    default: auto
    label: {en_US: Strategy, zh_Hans: 分段策略, ja_JP: 分割方法, pt_BR: Estratégia}
    human_description:
      en_US: Where cuts are preferred. Automatic applies the rules for code, lists and sections wherever each occurs, and suits most documents.
      zh_Hans: 决定优先在哪里切分。“自动”会在代码、列表和章节处分别应用相应规则，适合大多数文档。
      ja_JP: どこで優先して切るかを決めます。「自動」はコード・リスト・セクションのそれぞれに合った規則を使い、ほとんどの文書に向きます。
      pt_BR: Onde os cortes são preferidos. Automática aplica as regras de código, listas e seções onde cada um aparece e serve para a maioria dos documentos.
    options:
      - value: auto
        label:
          en_US: Automatic (most documents)
          zh_Hans: 自动（适合大多数文档）
          ja_JP: 自動（ほとんどの文書向け）
          pt_BR: Automática (a maioria dos documentos)
      - value: code_aware
        label:
          en_US: Code with its explanation (tutorials and API guides)
          zh_Hans: 代码连同说明（适合教程和 API 指南）
          ja_JP: コードと説明をまとめる（チュートリアルや API ガイド向け）
          pt_BR: Código com sua explicação (tutoriais e guias de API)
      - value: list_aware
        label:
          en_US: Lists with their introduction (changelogs and checklists)
          zh_Hans: 列表连同引导语（适合更新日志和清单）
          ja_JP: リストと導入文をまとめる（変更履歴やチェックリスト向け）
          pt_BR: Listas com sua introdução (changelogs e checklists)
      - value: structural
        label:
          en_US: By section (manuals with one topic a section)
          zh_Hans: 按章节（适合每节一个主题的手册）
          ja_JP: セクション単位（節ごとに話題が変わるマニュアル向け）
          pt_BR: Por seção (manuais com um assunto por seção)
      - value: fallback
        label:
          en_US: Plain packing (text whose headings mean little)
          zh_Hans: 简单拼合（适合标题意义不大的文本）
          ja_JP: 単純に詰める（見出しが当てにならない文書向け）
          pt_BR: Agrupamento simples (texto cujos títulos dizem pouco)
      - value: fixed_size
        label:
          en_US: Fixed size (logs or matching an existing index)
          zh_Hans: 固定长度（适合日志或对齐已有索引）
          ja_JP: 固定長（ログや既存の索引に合わせる場合）
          pt_BR: Tamanho fixo (logs ou para igualar um índice existente)
      - value: paragraph
        label:
          en_US: By paragraph (prose in even sizes)
          zh_Hans: 按段落（适合长度需均匀的文章）
          ja_JP: 段落単位（大きさをそろえたい文章向け）
          pt_BR: Por parágrafo (prosa em tamanhos uniformes)
      - value: markdown_header
        label:
          en_US: One chunk per heading (references and FAQs)
          zh_Hans: 每个标题一段（适合参考手册和常见问题）
          ja_JP: 見出しごとに 1 チャンク（リファレンスや FAQ 向け）
          pt_BR: Um trecho por título (referências e FAQs)
      - value: sentence
        label:
          en_US: By sentence (small chunks for precise matches)
          zh_Hans: 按句子（适合精确匹配的小分段）
          ja_JP: 文単位（小さなチャンクで精密に検索する場合）
          pt_BR: Por frase (trechos pequenos para busca precisa)
  - name: hard_limit
    type: boolean
    form: form
    required: false
    default: false
    label: {en_US: Hard limit, zh_Hans: 硬性上限, ja_JP: 厳密な上限, pt_BR: Limite rígido}
    human_description:
      en_US: No chunk's content passes the maximum size. Long tables are split between rows and repeat their header; long code is split between definitions or lines.
      zh_Hans: 任何分段的正文都不超过最大长度。长表格按行切分并重复表头，长代码在定义之间或行之间切分。
      ja_JP: どのチャンクの本文も最大サイズを超えません。長い表は行の間で分けてヘッダーを繰り返し、長いコードは定義や行の間で分けます。
      pt_BR: O conteúdo de nenhum trecho passa do tamanho máximo. Tabelas longas são divididas entre linhas e repetem o cabeçalho; código longo, entre definições ou linhas.
  - name: max_tokens
    type: number
    form: form
    required: false
    min: 1
    label: {en_US: Maximum tokens, zh_Hans: 最大 token 数, ja_JP: 最大トークン数, pt_BR: Máximo de tokens}
    human_description:
      en_US: Your embedding model's input limit. When set, sizes are tokens and no chunk passes it, headings and overlap included. Set Tokenizer too, or UTF-8 bytes are counted.
      zh_Hans: 嵌入模型的输入上限。设置后长度以 token 计，任何分段（含标题和重叠）都不会超过它。请同时设置“分词器”，否则按 UTF-8 字节计数。
      ja_JP: 埋め込みモデルの入力上限。設定するとサイズはトークン単位になり、見出しとオーバーラップを含めてこれを超えません。「トークナイザー」が空欄なら UTF-8 のバイト数で数えます。
      pt_BR: O limite de entrada do seu modelo de embedding. Quando definido, os tamanhos são em tokens e nenhum trecho o ultrapassa, contando títulos e sobreposição. Defina também o Tokenizador, ou serão contados bytes UTF-8.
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
  - name: custom_rules
    type: string
    form: form
    required: false
    label: {en_US: Custom rules, zh_Hans: 自定义规则, ja_JP: カスタムルール, pt_BR: Regras personalizadas}
    human_description:
      en_US: 'A JSON or YAML list of regular expressions, each with the action split_before or keep_together. Example: [{"pattern": "^Article [0-9]+", "action": "split_before"}]'
      zh_Hans: 'JSON 或 YAML 格式的正则表达式列表，每项的动作为 split_before（在其前切分）或 keep_together（保持完整）。例如：[{"pattern": "^第.+条", "action": "split_before"}]'
      ja_JP: '正規表現のリスト（JSON または YAML）。action は split_before（直前で分割）か keep_together（分断しない）です。例：[{"pattern": "^第.+条", "action": "split_before"}]'
      pt_BR: 'Uma lista JSON ou YAML de expressões regulares, cada uma com a ação split_before (cortar antes) ou keep_together (manter junto). Exemplo: [{"pattern": "^Artigo [0-9]+", "action": "split_before"}]'
  - name: include_context
    type: boolean
    form: form
    required: false
    default: true
    label: {en_US: Include context, zh_Hans: 附带上下文, ja_JP: コンテキストを付ける, pt_BR: Incluir contexto}
    human_description:
      en_US: Start each chunk with its headings and any repeated table header. Dify stores no metadata, so this is how they get searched. Off, each chunk is the source text alone.
      zh_Hans: 在每个分段开头加上所属标题和重复的表头。Dify 不保存分段元数据，只有这样它们才能被检索。关闭后分段只含原文。
      ja_JP: 各チャンクの先頭に見出しと表のヘッダーを付けます。Dify はメタデータを保存しないため、こうして初めて検索対象になります。オフにすると原文だけになります。
      pt_BR: Começa cada trecho com seus títulos e o cabeçalho de tabela repetido. O Dify não guarda metadados, e é assim que eles entram na busca. Desligado, cada trecho é só o texto original.
  - name: include_records
    type: boolean
    form: form
    required: false
    default: false
    label: {en_US: Include records, zh_Hans: 输出完整记录, ja_JP: レコードも出力, pt_BR: Incluir registros}
    human_description:
      en_US: Also fill the variable records with each chunk's lines, offsets, heading path and hashes.
      zh_Hans: 同时在变量 records 中输出每个分段的行号、偏移量、标题路径和哈希值。
      ja_JP: 各チャンクの行番号・オフセット・見出しパス・ハッシュを変数 records にも出力します。
      pt_BR: Preenche também a variável records com as linhas, as posições, o caminho de títulos e os hashes de cada trecho.
  - name: output
    type: select
    form: form
    required: false
    default: variable
    label: {en_US: Output, zh_Hans: 输出方式, ja_JP: 出力先, pt_BR: Saída}
    human_description:
      en_US: Variable fills result, up to 5 MiB, for a Knowledge Base node. File returns the full records as JSON Lines in files instead, at any size, which a Knowledge Base node cannot take.
      zh_Hans: “变量”写入 result（最多 5 MiB），供知识库节点使用。“文件”改为在 files 中以 JSON Lines 返回完整记录，大小不限，但知识库节点无法接收。
      ja_JP: 「変数」はナレッジベースノード用に result へ出力します（5 MiB まで）。「ファイル」は代わりに全レコードを JSON Lines で files に返し、サイズの制限はありませんが、ナレッジベースノードには渡せません。
      pt_BR: Variável preenche result, com até 5 MiB, para um nó de Base de Conhecimento. Arquivo devolve em files os registros completos em JSON Lines, de qualquer tamanho, que esse nó não aceita.
    options:
      - value: variable
        label: {en_US: Variable, zh_Hans: 变量, ja_JP: 変数, pt_BR: Variável}
      - value: file
        label: {en_US: File, zh_Hans: 文件, ja_JP: ファイル, pt_BR: Arquivo}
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
      en_US: Plain text at which a new chunk always starts, such as === or \n\n. Write \n for a line end and \t for a tab. The cut is before it at the start of a line, and elsewhere after it. It stays in the text.
      zh_Hans: 遇到这段纯文本时总是开始新的分段，例如 === 或 \n\n。\n 表示换行，\t 表示制表符。位于行首时在其前切分，否则在其后切分。它会保留在文本中。
      ja_JP: 必ず新しいチャンクを始める文字列（=== や \n\n など）。\n は改行、\t はタブです。行頭ではその前で、それ以外ではその後で切ります。文字列は本文に残ります。
      pt_BR: Texto simples em que sempre começa um novo trecho, como === ou \n\n. Use \n para quebra de linha e \t para tabulação. O corte fica antes dele no início de uma linha, e depois dele nos outros casos. Ele permanece no texto.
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
    records:
      type: array
      description: Every chunk with its lines, offsets, metadata and hashes. Set when include_records is on.
      items:
        type: object
extra:
  python:
    source: tools/chunk.py
