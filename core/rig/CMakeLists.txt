target_sources(${layer} PRIVATE
    bone_editing.cpp
    bone_placing.cpp
    bone_steps.cpp
    chain_posing.cpp
    fit_rest.cpp
    follow_bones.cpp
    local_change.cpp
    mirror_bones.cpp
    renumber.cpp
    reshape.cpp
    twist_bones.cpp
    world_motion.cpp
)
