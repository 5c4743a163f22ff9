target_sources(rigwright_core PRIVATE
    bone_frame.cpp
    bone_spaces.cpp
)
