#pragma once

#include "widgets/common/panel.hpp"

class QLabel;
class QLineEdit;
class QTreeWidget;

namespace rigwright {

class Stage;

/// The list of attributes that travel with the character, and their values at the moment shown.
class BlindDataPanel : public Panel {
    Q_OBJECT

public:
    BlindDataPanel(Document& document, Stage& stage);

protected:
    void refresh() override;

private:
    void check();
    void store(const std::vector<std::string>& entries);
    void showValues();

    Stage& m_stage;
    QLineEdit* m_text;
    QLabel* m_verdict;
    QTreeWidget* m_values;
    QTreeWidget* m_offered;
    std::optional<std::vector<std::string>> m_shown;
};

} // namespace rigwright
