title: Axes and Bits
only_build_toc_files: true
exclude_patterns: [_build, ".*", "**/.*", code, tests, docs, dist, notebooks, "**/ko"]

# Leave the url empty to use the workflow's repository or the git remote. With none, there is no Binder button.
repository:
  url: ""
  branch: HEAD

execute:
  execute_notebooks: inline # {eval} needs the kernel while the page is read
  run_in_temp: true
  timeout: 600
  stderr_output: warn

parse:
  myst_enable_extensions: [colon_fence, dollarmath]

latex:
  use_jupyterbook_latex: false

sphinx:
  config:
    language: en
    extensions:
      - myst_nb
      - jupyter_book
      - sphinx_book_theme
      - sphinx_comments # unused, but Jupyter Book configures it
      - sphinx_copybutton
      - sphinx_design
      - sphinx_external_toc
      - axesbits.site
    myst_heading_anchors: 3
    nb_eval_name_regex: "."
    nb_execution_show_tb: true
    nb_merge_streams: true
    nb_render_markdown_format: myst
    html_use_index: false
    html_theme_options:
      home_page_in_toc: true
      navbar_persistent: [] # otherwise the phone's menu button is dead, and the desktop has two search bars
      article_header_end: [axesbits-buttons, article-header-buttons]
      footer_content_items: [axesbits-footer]
      use_fullscreen_button: false
