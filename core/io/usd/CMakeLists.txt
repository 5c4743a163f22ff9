target_sources(rigwright_core PRIVATE
    clips.cpp
    layer.cpp
    meshes.cpp
    write_usda.cpp
)
