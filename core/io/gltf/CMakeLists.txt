target_sources(rigwright_core PRIVATE
    animations.cpp
    document.cpp
    meshes.cpp
    skins.cpp
    write_glb.cpp
)
