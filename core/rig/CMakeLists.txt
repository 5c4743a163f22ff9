target_sources(rigwright_core PRIVATE
    bone_editing.cpp
    bone_frame.cpp
    bone_placing.cpp
    bone_spaces.cpp
    bone_steps.cpp
    chain_posing.cpp
    fit_rest.cpp
    follow_bones.cpp
    local_change.cpp
    mirror_bones.cpp
    reshape.cpp
    world_motion.cpp
)
