#pragma once

#include "core/body/physics_edits.hpp"
#include "widgets/body/bone_column.hpp"

#include <QDialog>

class QLabel;

namespace rigwright {

class Document;

/// Display Properties or Physics Properties. It leaves the window usable, and its edits show and can be undone at once.
/// Cancel takes back those since it opened or since Apply, as one more undo step.
class PropertiesDialog : public QDialog {
    Q_OBJECT

public:
    struct Contents {
        BodyLayer layer = BodyLayer::Display;
        QString title;
        QString hideText;
        std::vector<Column> columns;
        QList<QAction*> actions;          ///< A button each.
        std::function<QString()> summary; ///< Shown below the table.
    };

    PropertiesDialog(Document& document, Contents contents, QWidget* parent);

    void reject() override;

private:
    [[nodiscard]] Character withoutEdits() const;
    void apply();
    void followDocument();
    void showStatus(const QString& text, bool refusal);

    Document& m_document;
    BodyLayer m_layer;
    std::function<QString()> m_summary;
    std::shared_ptr<const Character> m_applied;
    int m_appliedStep; ///< In the undo stack.
    QLabel* m_status;
    QLabel* m_refusal;
    QPushButton* m_apply = nullptr;
};

} // namespace rigwright
