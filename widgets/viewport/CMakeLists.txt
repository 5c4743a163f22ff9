target_sources(rigwright_widgets PRIVATE
    annotations.cpp
    clip_bar.cpp
    scene_view.cpp
    viewport.cpp
)
