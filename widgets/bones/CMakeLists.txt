target_sources(rigwright_widgets PRIVATE
    bone_inspector.cpp
    bone_tool.cpp
    bones_mode.cpp
)
