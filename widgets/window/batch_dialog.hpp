#pragma once

#include "core/batch/map_folder.hpp"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QTreeWidget;

namespace rigwright {

class Form;
class Tasks;

/// Maps and exports a folder of rigs, and lists them with the worst first. The window stays usable beside it.
class BatchDialog : public QDialog {
    Q_OBJECT

public:
    BatchDialog(Tasks& tasks, QWidget* parent);

signals:
    void rigChosen(const std::filesystem::path& file);

private:
    QLineEdit* addPathRow(Form& rows, const QString& name, const QString& label, const QString& hint, bool folder);
    [[nodiscard]] FolderBatch chosenBatch() const;
    void updateButtons();
    void start();
    void showResults(const FolderBatch& batch, const std::vector<RigSummary>& rigs);

    Tasks& m_tasks;
    QLineEdit* m_folder = nullptr;
    QLineEdit* m_output = nullptr;
    QLineEdit* m_like = nullptr;
    QComboBox* m_format;
    QCheckBox* m_fix;
    QTreeWidget* m_results;
    QLabel* m_status;
    QPushButton* m_start;
    QPushButton* m_openReport;
    std::filesystem::path m_report;
    std::weak_ptr<void> m_running; ///< Held by the task.
};

} // namespace rigwright
