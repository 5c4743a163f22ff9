target_sources(rigwright_widgets PRIVATE
    controls.cpp
    form.cpp
    icons.cpp
    lists.cpp
    panel.cpp
    text.cpp
    theme.cpp
    value_slider.cpp
)
