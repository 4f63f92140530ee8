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
  llm: Splits one document (a PDF, an office file, a mail or text) into passages ready to embed, search or read one at a time. Use it as the default chunker. Pass the full document in input_text, or a file, never both. Returns result, a list of strings in document order, each led by its heading path. No text is dropped, and tables and code stay whole unless they are very long.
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
  - name: max_chunk_size
    type: number
    form: form
    required: false
    default: 1024
    min: 1
    label:
      en_US: Maximum chunk size (characters)
      zh_Hans: 最大分段长度（字符）
      ja_JP: 最大チャンクサイズ（文字数）
      pt_BR: Tamanho máximo do trecho (caracteres)
    human_description:
      en_US: Lower it for precise matches; raise it for more context. 1024 is about 250 tokens of English.
      zh_Hans: 调小则匹配更精确，调大则上下文更多。1024 个英文字符约为 250 个 token。
      ja_JP: 精密に検索するなら小さく、文脈を増やすなら大きくします。1024 文字は英語で約 250 トークンです。
      pt_BR: Diminua para buscas precisas; aumente para mais contexto. 1024 são cerca de 250 tokens em inglês.
  - name: upload_images
    type: boolean
    form: form
    required: false
    default: false
    label: {en_US: Keep pictures, zh_Hans: 保留图片, ja_JP: 画像を残す, pt_BR: Manter imagens}
    human_description:
      en_US: Turn it on to store a document's pictures in Dify and show them in its chunks.
      zh_Hans: 开启后，文档中的图片会存入 Dify 并显示在分段中。
      ja_JP: 文書内の画像を Dify に保存してチャンクに表示するにはオンにします。
      pt_BR: Ative para guardar as imagens do documento no Dify e exibi-las nos trechos.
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
  - name: chunk_per_row
    type: boolean
    form: form
    required: false
    default: false
    label: {en_US: One chunk per row, zh_Hans: 每行一个分段, ja_JP: 1 行を 1 チャンクにする, pt_BR: Um trecho por linha}
    human_description:
      en_US: Turn it on when each row of a table or sheet is a record, such as a product. Rows keep their column names.
      zh_Hans: 表格的每一行都是一条记录（如一个产品）时开启。每行都会带上列名。
      ja_JP: 表やシートの各行が 1 件のデータ（商品など）ならオンにします。各行に列名が付きます。
      pt_BR: Ative quando cada linha da tabela ou planilha for um registro. As linhas mantêm os nomes das colunas.
  - name: chunk_overlap
    type: number
    form: form
    required: false
    default: 0
    min: 0
    label: {en_US: Overlap (characters), zh_Hans: 重叠长度（字符）, ja_JP: オーバーラップ（文字数）, pt_BR: Sobreposição (caracteres)}
    human_description:
      en_US: Raise it to repeat the end of the previous chunk, for prose with no headings.
      zh_Hans: 处理没有标题的长文时调大，以重复上一分段的结尾。
      ja_JP: 見出しのない文章で、前のチャンクの末尾を繰り返したいときに大きくします。
      pt_BR: Aumente para repetir o fim do trecho anterior, em prosa sem títulos.
  - name: strategy
    type: select
    form: form
    required: false
    default: auto
    label: {en_US: Strategy, zh_Hans: 分段策略, ja_JP: 分割方法, pt_BR: Estratégia}
    human_description:
      en_US: Change it only if all your documents are of a kind that an option names.
      zh_Hans: 只有当所有文档都属于某个选项所述的类型时才需更改。
      ja_JP: すべての文書が選択肢のどれかに当てはまる場合にだけ変更します。
      pt_BR: Mude só se todos os seus documentos forem do tipo que uma opção indica.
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
  - name: delimiter
    type: string
    form: form
    required: false
    label: {en_US: 'Delimiter (empty: none)', zh_Hans: 分段标识符（留空：无）, ja_JP: 区切り文字（空欄：なし）, pt_BR: 'Delimitador (vazio: nenhum)'}
    human_description:
      en_US: Set it to always cut at a mark, such as === or \n\n.
      zh_Hans: 需要总在某个标记处切分时设置，例如 === 或 \n\n。
      ja_JP: === や \n\n などの目印で必ず切りたいときに設定します。
      pt_BR: Defina para sempre cortar em uma marca, como === ou \n\n.
  - name: max_tokens
    type: number
    form: form
    required: false
    min: 1
    label:
      en_US: 'Maximum tokens (empty: no limit)'
      zh_Hans: 最大 token 数（留空：不限）
      ja_JP: 最大トークン数（空欄：無制限）
      pt_BR: 'Máximo de tokens (vazio: sem limite)'
    human_description:
      en_US: Set it if your embedding model has a small input limit. Sizes are then tokens, and no chunk passes it.
      zh_Hans: 嵌入模型的输入上限较小时设置。此后长度以 token 计，任何分段都不会超过它。
      ja_JP: 埋め込みモデルの入力上限が小さいときに設定します。サイズはトークン単位になり、これを超えません。
      pt_BR: Defina se o modelo de embedding aceita pouca entrada. Os tamanhos passam a ser em tokens, e nenhum trecho o ultrapassa.
  - name: tokenizer
    type: string
    form: form
    required: false
    label:
      en_US: 'Tokenizer (empty: UTF-8 bytes)'
      zh_Hans: 分词器（留空：UTF-8 字节）
      ja_JP: トークナイザー（空欄：UTF-8 バイト）
      pt_BR: 'Tokenizador (vazio: bytes UTF-8)'
    human_description:
      en_US: 'Set it with a token limit: tiktoken:cl100k_base, or huggingface:OWNER/MODEL, which is downloaded.'
      zh_Hans: 与 token 上限一起设置：tiktoken:cl100k_base，或需要下载的 huggingface:OWNER/MODEL。
      ja_JP: トークン上限と一緒に設定します：tiktoken:cl100k_base、またはダウンロードされる huggingface:OWNER/MODEL。
      pt_BR: 'Defina junto com o limite de tokens: tiktoken:cl100k_base, ou huggingface:OWNER/MODEL, que é baixado.'
  - name: min_chunk_size
    type: number
    form: form
    required: false
    min: 1
    label:
      en_US: 'Minimum chunk size (empty: 1/8 of the maximum)'
      zh_Hans: 最小分段长度（留空：最大值的 1/8）
      ja_JP: 最小チャンクサイズ（空欄：最大値の 1/8）
      pt_BR: 'Tamanho mínimo do trecho (vazio: 1/8 do máximo)'
    human_description:
      en_US: Raise it if chunks are too short. A shorter one joins a neighbour where there is room.
      zh_Hans: 分段太短时调大。更短的分段会在容量允许时并入相邻分段。
      ja_JP: チャンクが短すぎるときに大きくします。これより短いものは、余裕があれば隣と結合します。
      pt_BR: Aumente se os trechos forem curtos demais. Um trecho menor se une a um vizinho quando há espaço.
  - name: max_block_size
    type: number
    form: form
    required: false
    min: 0
    label:
      en_US: 'Maximum block size (empty: 4 chunks)'
      zh_Hans: 最大内容块长度（留空：分段长度的 4 倍）
      ja_JP: 最大ブロックサイズ（空欄：チャンクの 4 倍）
      pt_BR: 'Tamanho máximo do bloco (vazio: 4 trechos)'
    human_description:
      en_US: Raise it to keep longer tables and code whole. With 0 they are never split.
      zh_Hans: 想让更长的表格和代码保持完整时调大。设为 0 则从不切开。
      ja_JP: より長い表やコードを分断したくないときに大きくします。0 なら分割しません。
      pt_BR: Aumente para manter inteiros tabelas e código mais longos. Com 0 nunca são divididos.
  - name: hard_limit
    type: boolean
    form: form
    required: false
    default: false
    label: {en_US: Hard limit, zh_Hans: 硬性上限, ja_JP: 厳密な上限, pt_BR: Limite rígido}
    human_description:
      en_US: Turn it on to split tables and code too at the maximum chunk size.
      zh_Hans: 表格和代码也要按最大分段长度切开时开启。
      ja_JP: 表やコードも最大チャンクサイズで分割するにはオンにします。
      pt_BR: Ative para dividir também tabelas e código no tamanho máximo do trecho.
  - name: include_context
    type: boolean
    form: form
    required: false
    default: true
    label: {en_US: Include context, zh_Hans: 附带上下文, ja_JP: コンテキストを付ける, pt_BR: Incluir contexto}
    human_description:
      en_US: Turn it off to leave out the headings and table header that start each chunk.
      zh_Hans: 不想在每个分段开头加上标题和表头时关闭。
      ja_JP: 各チャンクの先頭に見出しと表のヘッダーを付けない場合はオフにします。
      pt_BR: Desative para omitir os títulos e o cabeçalho de tabela que abrem cada trecho.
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
  - name: keep_link_targets
    type: boolean
    form: form
    required: false
    default: true
    label: {en_US: Keep link targets, zh_Hans: 保留链接地址, ja_JP: リンク先を残す, pt_BR: Manter destinos dos links}
    human_description:
      en_US: Turn it off for pages full of links, to keep only their words. Pictures then do not show.
      zh_Hans: 页面链接很多时关闭，只保留文字。图片也将不再显示。
      ja_JP: リンクの多いページでは、オフにすると文字だけを残します。画像も表示されなくなります。
      pt_BR: Desative em páginas cheias de links, para manter só as palavras. As imagens deixam de aparecer.
  - name: custom_rules
    type: string
    form: form
    required: false
    label:
      en_US: 'Custom rules (empty: none)'
      zh_Hans: 自定义规则（留空：无）
      ja_JP: カスタムルール（空欄：なし）
      pt_BR: 'Regras personalizadas (vazio: nenhum)'
    human_description:
      en_US: 'Set it to cut at a pattern: [{"pattern": "^Article [0-9]+", "action": "split_before"}]'
      zh_Hans: '需要按正则表达式切分时设置：[{"pattern": "^第.+条", "action": "split_before"}]'
      ja_JP: '正規表現で分割したいときに設定します：[{"pattern": "^第.+条", "action": "split_before"}]'
      pt_BR: 'Defina para cortar em um padrão: [{"pattern": "^Artigo [0-9]+", "action": "split_before"}]'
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
  - name: include_records
    type: boolean
    form: form
    required: false
    default: false
    label: {en_US: Include records, zh_Hans: 输出完整记录, ja_JP: レコードも出力, pt_BR: Incluir registros}
    human_description:
      en_US: Turn it on if a later node needs each chunk's lines, offsets and hashes, in records.
      zh_Hans: 下游节点需要各分段的行号、偏移量和哈希值时开启，输出到 records。
      ja_JP: 後のノードで行番号・オフセット・ハッシュが必要なときにオンにします（records に出力）。
      pt_BR: Ative se um nó posterior precisar das linhas, posições e hashes de cada trecho, em records.
  - name: output
    type: select
    form: form
    required: false
    default: variable
    label: {en_US: Output, zh_Hans: 输出方式, ja_JP: 出力先, pt_BR: Saída}
    human_description:
      en_US: Choose File for over 5 MiB of chunks, as JSON Lines. A Knowledge Base node cannot take it.
      zh_Hans: 分段总量超过 5 MiB 时选“文件”（JSON Lines）。知识库节点无法接收文件。
      ja_JP: チャンクが 5 MiB を超えるときは「ファイル」（JSON Lines）を選びます。ナレッジベースノードには渡せません。
      pt_BR: Escolha Arquivo para mais de 5 MiB de trechos, em JSON Lines. Um nó de Base de Conhecimento não o aceita.
    options:
      - value: variable
        label: {en_US: Variable, zh_Hans: 变量, ja_JP: 変数, pt_BR: Variável}
      - value: file
        label: {en_US: File, zh_Hans: 文件, ja_JP: ファイル, pt_BR: Arquivo}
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
