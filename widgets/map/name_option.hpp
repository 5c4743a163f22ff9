#pragma once

#include "widgets/common/panel.hpp"

class QLineEdit;

namespace rigwright {

/// The character's own name, which is not its file's.
class NameOption : public Panel {
    Q_OBJECT

public:
    explicit NameOption(Document& document, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    QLineEdit* m_name;
};

} // namespace rigwright
