type: plugin
author: seamcut
name: seamcut
version: 0.2.0
created_at: 2026-12-25T00:00:00Z
icon: icon.svg
privacy: PRIVACY.md
tags: [rag]
label:
  en_US: seamcut
  zh_Hans: seamcut
  ja_JP: seamcut
  pt_BR: seamcut
description:
  en_US: Cuts Markdown and text into general, parent-child, Q&A or semantic chunks for a knowledge base. Tables and code stay whole, and each chunk carries its headings.
  zh_Hans: 将 Markdown 和文本切分为通用、父子、问答或语义分段，供知识库使用。表格和代码保持完整，每个分段都带有所属标题。
  ja_JP: Markdown やテキストを、ナレッジベース用の汎用・親子・Q&A・セマンティックのチャンクに分割します。表とコードは分断せず、各チャンクに見出しを付けます。
  pt_BR: Divide Markdown e texto em trechos gerais, pai-filho, de perguntas e respostas ou semânticos para uma base de conhecimento. Tabelas e código ficam inteiros, e cada trecho leva seus títulos.
resource:
  memory: 536870912
  permission:
    model:
      enabled: true
      text_embedding: true
plugins:
  tools:
    - provider/seamcut.yaml
meta:
  version: 0.0.1
  minimum_dify_version: 1.9.0
  arch: [amd64, arm64]
  runner:
    language: python
    version: "3.12"
    entrypoint: main
