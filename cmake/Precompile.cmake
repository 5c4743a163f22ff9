# Third-party headers only, so that editing the project never rebuilds a precompiled header.
set(RIGWRIGHT_COMMON_HEADERS
    <Eigen/Geometry> <fmt/format.h> <tl/expected.hpp>
    <algorithm> <array> <filesystem> <functional> <map> <memory> <numbers> <numeric> <optional> <ranges> <span>
    <string> <unordered_map> <variant> <vector>
)
set(RIGWRIGHT_QT_HEADERS
    <QAction> <QApplication> <QComboBox> <QDoubleSpinBox> <QFormLayout> <QLabel> <QMenu> <QMessageBox>
    <QMouseEvent> <QPainter> <QPushButton> <QSettings> <QTimer> <QToolButton> <QTreeWidget> <QUndoStack>
)
