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
  - name: model
    type: model-selector
    scope: text-embedding
    form: form
    required: true
    label: {en_US: Embedding model, zh_Hans: 嵌入模型, ja_JP: 埋め込みモデル, pt_BR: Modelo de embedding}
    human_description:
      en_US: It judges where the topic changes. The sentences are sent to it, at its usual price.
      zh_Hans: 用于判断话题在哪里转换。句子会发送给该模型，并照常计费。
      ja_JP: 話題の変わり目を判定します。文はこのモデルに送られ、通常の料金がかかります。
      pt_BR: Ele avalia onde o assunto muda. As frases são enviadas a ele, pelo preço normal.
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
      $ref: https://dify.ai/schemas/v1/general_structure.json
extra:
  python:
    source: tools/chunk_semantic.py
