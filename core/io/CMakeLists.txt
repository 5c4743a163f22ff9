target_sources(rigwright_core PRIVATE
    files.cpp
    open_character.cpp
    save_character.cpp
    plain_rig.cpp
)

add_subdirectory(gltf)
