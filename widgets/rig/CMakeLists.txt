target_sources(rigwright_widgets PRIVATE
    rig_mode.hpp
    rig_workspace.cpp
)
