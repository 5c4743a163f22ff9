target_sources(rigwright_widgets PRIVATE
    bone_panel.cpp
    goal_panel.cpp
    handle_boxes.cpp
    node_combo.cpp
    pose_mode.cpp
    pose_tool.cpp
    roll_bone_list.cpp
    roll_panel.cpp
    stretch_panel.cpp
    twist_panel.cpp
)
