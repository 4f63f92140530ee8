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
  llm: Splits one document (a PDF, an office file, a mail or text) into passages or sections (parents), and each into small pieces (children). Use it when a search should match a sentence or two but return the text around them. Pass the full document in input_text, or a file, never both. Returns result, whose parent_child_chunks is a list of objects with parent_content and child_contents.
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
  - name: parent_size
    type: number
    form: form
    required: false
    min: 1
    label:
      en_US: 'Parent size (empty: 1024 a passage)'
      zh_Hans: 父分段长度（留空：短段落 1024）
      ja_JP: 親のサイズ（空欄：パッセージは 1024）
      pt_BR: 'Tamanho do pai (vazio: 1024 por passagem)'
    human_description:
      en_US: Raise it to give the language model more context. Empty means 1024 characters for passages and 4096 for sections.
      zh_Hans: 想给语言模型更多上下文时调大。留空时短段落为 1024 个字符，章节为 4096。
      ja_JP: 言語モデルに渡す文脈を増やすには大きくします。空欄ならパッセージは 1024 文字、セクションは 4096 文字です。
      pt_BR: Aumente para dar mais contexto ao modelo de linguagem. Vazio vale 1024 caracteres para passagens e 4096 para seções.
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
  - name: parent_mode
    type: select
    form: form
    required: false
    default: passage
    label: {en_US: Parent mode, zh_Hans: 父分段模式, ja_JP: 親のモード, pt_BR: Modo do pai}
    human_description:
      en_US: Passage retrieves best. Choose Section for longer context, or Whole document for short files.
      zh_Hans: “短段落”检索效果最好。需要更长的上下文选“章节”，短文件可选“全文”。
      ja_JP: 「パッセージ」が最も高精度です。長い文脈には「セクション」、短いファイルには「全文」を選びます。
      pt_BR: Passagem recupera melhor. Escolha Seção para mais contexto, ou Documento inteiro para arquivos curtos.
    options:
      - value: passage
        label: {en_US: Passage, zh_Hans: 短段落, ja_JP: パッセージ, pt_BR: Passagem}
      - value: paragraph
        label: {en_US: Section, zh_Hans: 章节, ja_JP: セクション, pt_BR: Seção}
      - value: full-doc
        label: {en_US: Whole document, zh_Hans: 全文, ja_JP: 全文, pt_BR: Documento inteiro}
  - name: child_size
    type: number
    form: form
    required: false
    min: 1
    label:
      en_US: 'Child size (empty: 1/4 of a passage)'
      zh_Hans: 子分段长度（留空：短段落的 1/4）
      ja_JP: 子のサイズ（空欄：パッセージの 1/4）
      pt_BR: 'Tamanho do filho (vazio: 1/4 da passagem)'
    human_description:
      en_US: Lower it for more precise matches. Empty means a quarter of a passage, and otherwise 384 characters.
      zh_Hans: 想让匹配更精确时调小。留空时为短段落的四分之一，其他模式为 384 个字符。
      ja_JP: より精密に検索するには小さくします。空欄ならパッセージの 4 分の 1、それ以外は 384 文字です。
      pt_BR: Diminua para buscas mais precisas. Vazio vale um quarto da passagem e, nos outros modos, 384 caracteres.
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
      en_US: 'Maximum tokens in a child (empty: no limit)'
      zh_Hans: 子分段最大 token 数（留空：不限）
      ja_JP: 子の最大トークン数（空欄：無制限）
      pt_BR: 'Máximo de tokens do filho (vazio: sem limite)'
    human_description:
      en_US: Set it if your embedding model has a small input limit. No child passes it.
      zh_Hans: 嵌入模型的输入上限较小时设置。任何子分段都不会超过它。
      ja_JP: 埋め込みモデルの入力上限が小さいときに設定します。子はこれを超えません。
      pt_BR: Defina se o modelo de embedding aceita pouca entrada. Nenhum filho o ultrapassa.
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
  - name: max_split_level
    type: number
    form: form
    required: false
    default: 6
    min: 1
    max: 6
    label: {en_US: Deepest heading level, zh_Hans: 最深标题级别, ja_JP: 分割する見出しの深さ, pt_BR: Nível de título mais profundo}
    human_description:
      en_US: Lower it to keep subsections together. With 2, they stay in their H2 section.
      zh_Hans: 想让小节留在一起时调小。设为 2 时，小节留在所属的二级章节中。
      ja_JP: 小節をまとめたいときに小さくします。2 なら H2 のセクションに残ります。
      pt_BR: Diminua para manter as subseções juntas. Com 2, elas ficam em sua seção H2.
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
      $ref: https://dify.ai/schemas/v1/parent_child_structure.json
extra:
  python:
    source: tools/chunk_parent_child.py
