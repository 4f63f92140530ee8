identity:
  author: seamcut
  name: markdown_chunk_tool
  label:
    en_US: Chunk as Markdown Chunker v2
    zh_Hans: 按 Markdown Chunker v2 分段
    ja_JP: Markdown Chunker v2 互換で分割
    pt_BR: Dividir como o Markdown Chunker v2
description:
  human:
    en_US: Gives exactly the chunks of dify-markdown-chunker 2.1.4, for a knowledge base built with it. Like that plugin, it can drop text. For a new knowledge base, use the tool chunk.
    zh_Hans: 输出与 dify-markdown-chunker 2.1.4 完全相同的分段，供已用该插件建立的知识库使用。它和该插件一样可能丢失文本。新建知识库请使用 chunk 工具。
    ja_JP: dify-markdown-chunker 2.1.4 と完全に同じチャンクを出力します。同プラグインで作成済みのナレッジベース向けで、同様にテキストが欠落することがあります。新規のナレッジベースには chunk ツールを使ってください。
    pt_BR: Gera exatamente os trechos do dify-markdown-chunker 2.1.4, para uma base de conhecimento criada com ele. Como aquele plugin, pode perder texto. Para uma base nova, use a ferramenta chunk.
  llm: Cuts Markdown into the same chunks as dify-markdown-chunker 2.1.4. Use it only to match chunks stored by that plugin.
parameters:
  - name: input_text
    type: string
    required: true
    form: llm
    label:
      en_US: Text
      zh_Hans: 文本
      ja_JP: テキスト
      pt_BR: Texto
    human_description:
      en_US: The Markdown document to cut.
      zh_Hans: 要切分的 Markdown 文档。
      ja_JP: 分割する Markdown 文書です。
      pt_BR: O documento Markdown a dividir.
    llm_description: The whole Markdown document to cut.
  - name: max_chunk_size
    type: number
    required: false
    default: 4096
    form: form
    label:
      en_US: Maximum size
      zh_Hans: 最大长度
      ja_JP: 最大サイズ
      pt_BR: Tamanho máximo
    human_description:
      en_US: In characters. A long paragraph, table or code block stays whole and can exceed it.
      zh_Hans: 以字符计。较长的段落、表格或代码块保持完整，可能超过此值。
      ja_JP: 文字数で指定します。長い段落、表、コードブロックは分割されず、この値を超えることがあります。
      pt_BR: Em caracteres. Um parágrafo, tabela ou bloco de código longo fica inteiro e pode ultrapassá-lo.
  - name: chunk_overlap
    type: number
    required: false
    default: 200
    form: form
    label:
      en_US: Overlap
      zh_Hans: 重叠长度
      ja_JP: オーバーラップ
      pt_BR: Sobreposição
    human_description:
      en_US: Characters taken from each neighbouring chunk, up to 35% of it. Must be less than the maximum size; 0 turns it off.
      zh_Hans: 从每个相邻分段取用的字符数，最多为该分段的 35%。必须小于最大长度；0 表示关闭。
      ja_JP: 前後のチャンクから取り込む文字数で、そのチャンクの 35% が上限です。最大サイズ未満にしてください。0 で無効になります。
      pt_BR: Caracteres tirados de cada trecho vizinho, até 35% dele. Deve ser menor que o tamanho máximo; 0 desativa.
  - name: strategy
    type: select
    required: false
    default: auto
    form: form
    label:
      en_US: Strategy
      zh_Hans: 策略
      ja_JP: 分割方法
      pt_BR: Estratégia
    human_description:
      en_US: What to cut by. Automatic picks one of the others for each document.
      zh_Hans: 切分的依据。“自动”会为每个文档从其余策略中选择一种。
      ja_JP: 何を基準に分割するかを選びます。「自動」は文書ごとに他の方法から 1 つを選びます。
      pt_BR: O critério de divisão. A automática escolhe uma das outras para cada documento.
    options:
      - value: auto
        label:
          en_US: Automatic (most documents)
          zh_Hans: 自动（适合大多数文档）
          ja_JP: 自動（ほとんどの文書向け）
          pt_BR: Automática (a maioria dos documentos)
      - value: code_aware
        label:
          en_US: Code and tables (tutorials and API guides)
          zh_Hans: 代码与表格（适合教程和 API 指南）
          ja_JP: コードと表（チュートリアルや API ガイド向け）
          pt_BR: Código e tabelas (tutoriais e guias de API)
      - value: list_aware
        label:
          en_US: Lists (changelogs and checklists)
          zh_Hans: 列表（适合更新日志和清单）
          ja_JP: リスト（変更履歴やチェックリスト向け）
          pt_BR: Listas (changelogs e checklists)
      - value: structural
        label:
          en_US: Sections (manuals with many headings)
          zh_Hans: 章节（适合标题较多的手册）
          ja_JP: セクション（見出しの多いマニュアル向け）
          pt_BR: Seções (manuais com muitos títulos)
      - value: fallback
        label:
          en_US: Paragraphs (prose with no headings)
          zh_Hans: 段落（适合没有标题的文章）
          ja_JP: 段落（見出しのない文章向け）
          pt_BR: Parágrafos (prosa sem títulos)
  - name: include_metadata
    type: boolean
    required: false
    default: true
    form: form
    label:
      en_US: Include metadata
      zh_Hans: 包含元数据
      ja_JP: メタデータを含める
      pt_BR: Incluir metadados
    human_description:
      en_US: Begins each chunk with a block of JSON, which Dify embeds too. When off, the overlap goes before and after the text.
      zh_Hans: 在每个分段开头加入 JSON 块，Dify 也会对其做嵌入。关闭后，重叠内容放在正文前后。
      ja_JP: 各チャンクの先頭に JSON ブロックを付けます。Dify はこれも埋め込みます。オフにすると、オーバーラップが本文の前後に付きます。
      pt_BR: Começa cada trecho com um bloco JSON, que o Dify também vetoriza. Se desativado, a sobreposição fica antes e depois do texto.
  - name: enable_hierarchy
    type: boolean
    required: false
    default: false
    form: form
    label:
      en_US: Hierarchy
      zh_Hans: 层级结构
      ja_JP: 階層
      pt_BR: Hierarquia
    human_description:
      en_US: Links chunks by parent and child ids and returns the leaves. A short section that has subsections is left out.
      zh_Hans: 用父子 ID 关联分段并返回叶子分段。含有子章节的短章节会被略去。
      ja_JP: チャンクを親子の ID で結び、末端のチャンクを返します。下位セクションを持つ短いセクションは省かれます。
      pt_BR: Liga os trechos por ids de pai e filho e devolve as folhas. Uma seção curta que tenha subseções fica de fora.
  - name: debug
    type: boolean
    required: false
    default: false
    form: form
    label:
      en_US: Debug
      zh_Hans: 调试
      ja_JP: デバッグ
      pt_BR: Depuração
    human_description:
      en_US: Keeps every metadata key and, with the hierarchy, returns the root and all parents too.
      zh_Hans: 保留全部元数据字段；开启层级结构时，还会返回根分段和所有父分段。
      ja_JP: メタデータのキーをすべて残します。階層がオンのときは、ルートとすべての親も返します。
      pt_BR: Mantém todas as chaves de metadados e, com a hierarquia, devolve também a raiz e todos os pais.
  - name: leaf_only
    type: boolean
    required: false
    default: false
    form: form
    label:
      en_US: Leaves only
      zh_Hans: 仅叶子分段
      ja_JP: 末端のみ
      pt_BR: Somente folhas
    human_description:
      en_US: Accepted for nodes saved with version 2.1.6. It has no effect, since the hierarchy already returns only leaves.
      zh_Hans: 为兼容 2.1.6 版保存的节点而保留。层级结构本就只返回叶子分段，因此该选项不起作用。
      ja_JP: バージョン 2.1.6 で保存したノードのために受け付けます。階層はもともと末端だけを返すため、効果はありません。
      pt_BR: Aceito para nós salvos com a versão 2.1.6. Não tem efeito, pois a hierarquia já devolve só as folhas.
output_schema:
  type: object
  properties:
    result:
      $ref: https://dify.ai/schemas/v1/general_structure.json
extra:
  python:
    source: tools/markdown_chunk_tool.py
