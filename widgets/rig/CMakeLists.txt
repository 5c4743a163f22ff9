target_sources(rigwright_widgets PRIVATE
    bone_panel.cpp
    goal_panel.cpp
    node_combo.cpp
    pose_tool.cpp
    rig_workspace.cpp
    roll_bone_list.cpp
    roll_panel.cpp
    stretch_panel.cpp
)
