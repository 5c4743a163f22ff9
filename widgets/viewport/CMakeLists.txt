target_sources(rigwright_widgets PRIVATE
    annotations.cpp
    clip_bar.cpp
    gizmo.cpp
    gl_canvas.cpp
    scene_view.cpp
    viewport.cpp
)
