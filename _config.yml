title: "mirlib: predicting miRNA-disease links"
author: The mirlib developers
copyright: "2027"
# Once the project has an address, put it here: the install steps and the button
# at the top of each page follow it.
repository:
  url: ""
only_build_toc_files: true
exclude_patterns: [".*", _build, build, notebooks/src, labs/src, "**.ipynb_checkpoints"]

# The notebooks are committed with their outputs, and nbval checks them.
execute:
  execute_notebooks: "off"

parse:
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath]

sphinx:
  recursive_update: true
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
    - sphinx-mathjax-offline
  local_extensions:
    extension: book
    passages: book
  config:
    autodoc_typehints: none
    autodoc_member_order: bysource
    default_role: literal
    html_context:
      default_mode: auto
    html_static_path: [book/_static]
    html_css_files: [book.css]
    html_js_files: [book.js]
    templates_path: [book/_templates]
    copybutton_prompt_text: '>>> |\.\.\. '
    copybutton_prompt_is_regexp: true
    html_theme_options:
      navbar_persistent: []
    myst_heading_anchors: 3
    napoleon_use_ivar: true
    nb_render_markdown_format: myst
    nb_merge_streams: true
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
