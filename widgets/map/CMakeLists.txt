target_sources(rigwright_widgets PRIVATE
    chain_editor.cpp
    chain_picker.cpp
    check_panel.cpp
    detection_panel.cpp
    ik_use_list.cpp
    map_workspace.cpp
    mapping_actions.cpp
    node_inspector.cpp
    node_item.cpp
    node_palette.cpp
    node_scene.cpp
    node_view.cpp
    palette_drag.hpp
    rest_options.cpp
    space_options.cpp
    template_library.cpp
)
