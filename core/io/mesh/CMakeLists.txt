target_sources(rigwright_core PRIVATE
    obj.cpp
    read_mesh_file.cpp
    triangulate.cpp
)
