target_sources(rigwright_core PRIVATE
    ik_plane.cpp
    mapping.cpp
    problems.cpp
    rules.cpp
)
