target_sources(rigwright_core PRIVATE
    auto_map.cpp
    ik_plane.cpp
    mapping.cpp
    problems.cpp
    relink.cpp
    reload.cpp
    reload_frames.cpp
    rules.cpp
)

add_subdirectory(detect)
