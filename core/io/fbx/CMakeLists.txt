target_sources(rigwright_core PRIVATE
    document.cpp
    meshes.cpp
    records.cpp
    takes.cpp
    write_fbx.cpp
)
