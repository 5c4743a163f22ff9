target_sources(rigwright_widgets PRIVATE
    document.cpp
    stage.cpp
    tasks.cpp
)
