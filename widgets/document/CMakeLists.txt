target_sources(rigwright_widgets PRIVATE
    background_edit.cpp
    document.cpp
    stage.cpp
    tasks.cpp
)
