target_sources(rigwright_widgets PRIVATE
    hanim_dialog.cpp
    joint_name_list.cpp
)
