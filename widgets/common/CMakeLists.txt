target_sources(rigwright_widgets PRIVATE
    controls.cpp
    icons.cpp
    panel.cpp
    text.cpp
    theme.cpp
)
