target_sources(rigwright_widgets PRIVATE
    brush_panel.cpp
    brush_tool.cpp
    capsule_tool.cpp
    channel_editor.cpp
    falloff_panel.cpp
    mesh_panel.cpp
    skin_actions.cpp
    skin_focus.cpp
    skin_mode.cpp
    smartskin_panel.cpp
    smartskin_tool.cpp
)
