target_sources(rigwright_widgets PRIVATE
    bone_combo.cpp
    bone_commands.cpp
    bone_drag.hpp
    bone_menu.cpp
    skeleton_model.cpp
    skeleton_tree.cpp
)
