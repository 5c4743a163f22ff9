target_sources(rigwright_widgets PRIVATE
    character_page.cpp
    file_dialogs.cpp
    main_window.cpp
    problems_panel.cpp
    recent_files.cpp
    recovery.cpp
    reload_dialog.cpp
    saving.cpp
    source_banner.cpp
    start_page.cpp
    task_bar.cpp
    toast.cpp
    window_menus.cpp
    workspace.hpp
)
