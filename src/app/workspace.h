#pragma once

#include <deque>

#include "app/session.h"

namespace lifescope {

/// How a command has ended, for a sender that wants to know.
struct Receipt {
  bool hasEnded = false;
  std::exception_ptr failure;

  /// The failure in sentences; empty if the command has not failed, or was only cancelled.
  std::string problem = {};
};

/// Runs a `Session`, and needs no window. Its owner shows the session, sends the commands of
/// app/commands, and calls `update` again and again.
///
/// Commands run one at a time, in order. Between two calls of `update` the world is always whole,
/// so it can be drawn while a long command is paused.
class Workspace {
 public:
  /// A command that is taking long enough to show.
  struct LongWork {
    Progress progress;
    double seconds = 0;
  };

  /// Reads the saved settings. The world is empty until `cmd::Start`.
  explicit Workspace(WorkspaceOptions options);

  const Session& session() const { return session_; }
  const Engines& engines() const { return session_.engines; }
  const Settings& settings() const { return session_.settings; }
  const std::deque<Notice>& notices() const { return session_.notices.shown(); }
  const std::optional<Question>& question() const { return session_.notices.question(); }
  const std::vector<std::filesystem::path>& ruleFolders() const {
    return session_.options.ruleFolders;
  }
  Threads threads() const { return session_.options.threads; }
  bool hasQuit() const { return session_.hasQuit; }

  /// The document that is shown, and its parts.
  const Document& document() const { return session_.document(); }
  const World& world() const { return document().world(); }
  const Metadata& metadata() const { return document().metadata(); }
  const Simulation& simulation() const { return document().simulation; }
  const Editor& editor() const { return document().editor; }
  const Navigator& navigator() const { return document().navigator; }
  const Camera& camera() const { return navigator().camera(); }
  const Study& study() const { return document().study; }
  const std::optional<LessonPlace>& lesson() const {
    return session_.documents[session_.lessonTab()]->lesson;
  }
  /// What will come of the floating cells, once that is known.
  const std::optional<Preview>& preview() const { return document().previewer.preview(); }
  /// When the pattern settled after its last change, once that is known.
  const std::optional<Repeat>& settling() const { return document().replayer.settling(); }
  /// The folder of saved work. Null if nothing is saved.
  const StateStore* store() const { return document().keeper.store(); }

  /// If the command fails, the failure becomes a notice.
  void send(Command command) { accept({std::move(command), {}}); }
  /// As `send`, but for as long as the caller holds the receipt, a failure goes there instead.
  std::shared_ptr<const Receipt> sendForReceipt(Command command);

  /// Works until about `deadline`: first on commands, then on running the world, then on saving
  /// and analysing. `now` is in seconds. Gives whether anything that shows has changed, other than
  /// the running world. It throws only a `MachineError`, after a lost context.
  bool update(double now, Deadline deadline);
  /// How long the next `update` can wait if nothing is sent.
  double secondsUntilWork(double now) const;

  /// Whether any command that was sent has yet to end.
  bool hasCommands() const { return !queue_.empty() || (active_ && active_->command); }
  std::optional<LongWork> longWork() const;
  /// Stops the command under way, and drops the queued ones, which may depend on it.
  void cancel();

  /// Tells the user of a failure, as a notice. If the OpenGL context was lost, it instead saves
  /// what it can, and throws a `MachineError` that says what was saved.
  void report(const std::exception_ptr& failure, const std::optional<Command>& failed = {});

  /// Saves at once, without closing the workspace. A failure becomes a notice.
  void saveNow();
  /// Cancels what is under way, drops floating cells that were put in place, and saves. Throws if
  /// the save fails.
  void close();

 private:
  struct Sent {
    Command command;
    std::weak_ptr<Receipt> receipt;
  };
  struct Active {
    Task<> task;
    std::optional<Command> command = {};  ///< Empty if the task is one frame's running.
    std::weak_ptr<Receipt> receipt = {};
  };

  void accept(Sent sent);
  /// Takes the result of a task that has ended.
  void conclude(Active ended);
  /// Gives whether a command has ended.
  bool workInForeground(Deadline deadline);
  /// Gives whether anything that shows has changed.
  bool workInBackground(Deadline deadline);

  Session session_;
  std::deque<Sent> queue_;
  std::optional<Active> active_;
  /// True while commands follow one another with no gap. They then count as one piece of long work.
  bool isInRowOfCommands_ = false;
  Clock::time_point busySince_;
  std::uint64_t earlierChangesSeen_ = 0;  ///< `StateStore::earlierChanges` at the last update.
};

}  // namespace lifescope
