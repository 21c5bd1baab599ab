package dev.cloche.wasi.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.call.JobFiles;
import dev.cloche.wasi.spi.PathResolver.Target;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One guest's files, all in memory: the job's own in {@code /work}, {@code /tmp}, its language's
 * libraries, and granted folders. The last two are layers that are never written to. Each method
 * does what its POSIX namesake does, and throws {@link Errno.Failure} where that would fail.
 */
public final class FileSystem {
  /** The working directory. */
  public static final String WORK = "/work";

  /** How to open a file. */
  public enum Flag {
    READ,
    WRITE,
    APPEND,
    CREATE,
    EXCLUSIVE,
    TRUNCATE,
    DIRECTORY,
    NO_FOLLOW
  }

  private final Quota quota;
  private final Directory root;
  private final PathResolver resolver;
  private final Directory work;
  private Directory current;
  private @Nullable RegularFile program;

  /** Null until the call's own files are in place. */
  private @Nullable ChangeScan changeScan;

  FileSystem(Quota quota, FileTree libraries) {
    this.quota = quota;
    root = quota.stamp(new Directory(libraries.layerAt("/")));
    root.links = 1;
    resolver = new PathResolver(root, quota);
    work = replace(root, WORK.substring(1), quota.stamp(new Directory(null)));
    current = work;
    makeDirectories("/tmp");
    Directory devices = makeDirectories("/dev");
    add(devices, "null", quota.stamp(new Node.Device(false)));
    add(devices, "urandom", quota.stamp(new Node.Device(true)));
  }

  /** Copies another system's. */
  FileSystem(FileSystem original, Quota quota, NodeCopier nodes) {
    this.quota = quota;
    root = nodes.copyOf(original.root);
    resolver = new PathResolver(root, quota);
    work = nodes.copyOf(original.work);
    current = nodes.copyOf(original.current);
  }

  /** Reads what {@link #write} wrote. */
  FileSystem(NodeReader nodes, Quota quota) {
    this.quota = quota;
    root = nodes.readDirectory();
    root.links = 1;
    resolver = new PathResolver(root, quota);
    work = nodes.readDirectory();
    current = nodes.readDirectory();
  }

  void write(NodeWriter nodes) {
    Stream.of(root, work, current).forEach(nodes::write);
  }

  /**
   * Adds the job's files and folders, once. What is there then is what changes are measured from.
   */
  void beginCall() {
    if (changeScan == null) {
      JobFiles given = quota.host().files();
      if (given.home() != null && root.find("work", quota) == work) {
        moveWork(given.home());
      }
      given.folders().forEach(this::mount);
      given.contents().forEach(this::give);
      changeScan = new ChangeScan(work, quota);
    }
  }

  /** A path as POSIX takes it: absolute, or from the current directory. */
  public Location at(String path) {
    return new Location(current, path, false);
  }

  /** The current directory. */
  public Directory currentDirectory() {
    return current;
  }

  /** Changes the current directory. */
  public void changeDirectory(Node node) {
    current = asDirectory(node);
  }

  /** Finds what a path names, which must exist. */
  public Node find(Location location, boolean follow) {
    return orProgram(resolver.resolve(location, follow || location.path().endsWith("/")), location);
  }

  /** The absolute path, free of links, of something that exists. */
  public String realPath(Location location) {
    Target target = resolver.resolve(location, true);
    if (orProgram(target, location) instanceof Directory directory) {
      return directory.path();
    }
    return (target.parent() == root ? "" : target.parent().path()) + "/" + target.name();
  }

  /** Opens a file or a directory. */
  public OpenFile open(Location location, Set<Flag> flags) {
    boolean mustBeNew = flags.contains(Flag.CREATE) && flags.contains(Flag.EXCLUSIVE);
    boolean follow = !flags.contains(Flag.NO_FOLLOW) || location.path().endsWith("/");
    Target target = resolver.resolve(location, follow && !mustBeNew);
    if (mustBeNew && target.node() != null) {
      throw Errno.EXIST.failure();
    }
    Node node =
        target.node() == null && flags.contains(Flag.CREATE)
            ? createFile(target, flags)
            : flags.contains(Flag.WRITE) ? target.existing() : orProgram(target, location);
    if (node instanceof Node.Link) {
      throw Errno.LOOP.failure();
    }
    if (flags.contains(Flag.DIRECTORY)) {
      asDirectory(node);
    }
    if (node instanceof Directory
        && (flags.contains(Flag.WRITE) || flags.contains(Flag.TRUNCATE))) {
      throw Errno.ISDIR.failure();
    }
    if (node instanceof RegularFile file && flags.contains(Flag.TRUNCATE)) {
      file.resize(0, quota);
    }
    return new OpenNode(node, flags, quota);
  }

  /** Makes a directory. */
  public void makeDirectory(Location location) {
    Target target = vacancy(location, true);
    add(target.parent(), target.name(), quota.stamp(new Directory(null)));
  }

  /** Makes a symbolic link. */
  public void makeLink(String linkTarget, Location location) {
    if (linkTarget.isEmpty()) {
      throw Errno.NOENT.failure();
    }
    if (location.confined() && linkTarget.startsWith("/")) {
      throw Errno.PERM.failure();
    }
    if (linkTarget.getBytes(UTF_8).length > 255) {
      throw Errno.NAMETOOLONG.failure();
    }
    Target target = vacancy(location, false);
    add(target.parent(), target.name(), quota.stamp(new Node.Link(linkTarget)));
  }

  /** Gives a file another name. */
  public void makeHardLink(Node node, Location location) {
    Target target = vacancy(location, false);
    if (node instanceof Directory) {
      throw Errno.PERM.failure();
    }
    add(target.parent(), target.name(), node);
  }

  /** Reads a symbolic link. */
  public String readLink(Location location) {
    if (find(location, false) instanceof Node.Link link) {
      return link.target;
    }
    throw Errno.INVAL.failure();
  }

  /** Removes a name that is not a directory's. */
  public void unlink(Location location) {
    Target target = resolver.resolve(location, false);
    if (target.existing() instanceof Directory) {
      throw Errno.ISDIR.failure();
    }
    remove(target);
  }

  /** Removes an empty directory. */
  public void removeDirectory(Location location) {
    Target target = resolver.resolve(location, false);
    checkRemovable(target);
    remove(target);
  }

  /** Renames. A directory over a layer gives {@code EXDEV}, so that tools copy it instead. */
  public void rename(Location from, Location to) {
    Target source = resolver.resolve(from, false);
    Target target = resolver.resolve(to, false);
    Node node = source.existing();
    if (node == target.node() && (node instanceof Directory || !target.wantsDirectory())) {
      return;
    }
    if (node instanceof Directory directory) {
      checkMovable(source, directory, target);
    } else if (target.node() instanceof Directory || target.wantsDirectory()) {
      throw (target.node() instanceof Directory ? Errno.ISDIR : Errno.NOTDIR).failure();
    }
    OptionalLong replaced = target.parent().positionOf(target.name());
    if (target.node() != null) {
      remove(target);
    }
    add(target.parent(), target.name(), node);
    // A listing that is under way must still find a file that is saved in this way.
    replaced.ifPresent(position -> target.parent().moveTo(position, target.name()));
    remove(source);
  }

  /** What has changed under {@link #WORK}, by relative path, with null for a deleted file. */
  Map<String, byte @Nullable []> changes() {
    return changeScan == null ? Map.of() : changeScan.run();
  }

  /** A program can read itself by its full path, though it is in no folder and so in no result. */
  private Node orProgram(Target target, Location location) {
    byte[] text = target.node() == null ? quota.host().programAt(location.path()) : null;
    if (text == null) {
      return target.existing();
    }
    quota.payForBytes(text.length);
    if (program == null) {
      quota.reserveHeap(text.length);
      program = quota.stamp(new RegularFile(RegularFile.Original.of(text)));
      program.links = 1;
    }
    return program;
  }

  private Node createFile(Target target, Set<Flag> flags) {
    if (target.wantsDirectory() || flags.contains(Flag.DIRECTORY)) {
      throw (target.wantsDirectory() ? Errno.ISDIR : Errno.INVAL).failure();
    }
    return add(target.parent(), target.name(), quota.stamp(new RegularFile()));
  }

  private Target vacancy(Location location, boolean forDirectory) {
    Target target = resolver.resolve(location, false);
    if (target.node() != null) {
      throw Errno.EXIST.failure();
    }
    if (target.wantsDirectory() && !forDirectory) {
      throw Errno.NOENT.failure();
    }
    return target;
  }

  private void checkMovable(Target source, Directory directory, Target target) {
    if (source.name().equals(".") || directory == work) {
      throw Errno.BUSY.failure();
    }
    if (target.parent().isWithin(directory)) {
      throw Errno.INVAL.failure();
    }
    if (directory.layer != null) {
      throw Errno.XDEV.failure();
    }
    if (target.node() != null) {
      checkRemovable(target);
    }
  }

  private void checkRemovable(Target target) {
    Directory directory = asDirectory(target.existing());
    if (target.name().equals(".") || directory == work) {
      throw (directory == work ? Errno.BUSY : Errno.INVAL).failure();
    }
    if (!directory.isEmpty(quota)) {
      throw Errno.NOTEMPTY.failure();
    }
  }

  private <T extends Node> T add(Directory parent, String name, T node) {
    if (parent.isDeleted()) {
      throw Errno.NOENT.failure();
    }
    quota.addEntry();
    parent.put(name, node);
    parent.modifiedNanos = quota.now();
    return node;
  }

  private void remove(Target target) {
    remove(target.parent(), target.name(), target.existing());
  }

  private void remove(Directory parent, String name, Node node) {
    if (!parent.remove(name)) {
      quota.removeEntry();
    }
    parent.modifiedNanos = quota.now();
    if (node instanceof RegularFile file && file.links == 0 && file.openings == 0) {
      file.discard(quota);
    } else if (node instanceof Directory directory && directory.isDeleted()) {
      // One that is still open would otherwise hold all its deleted ancestors, outside the quota.
      directory.parent = directory;
    }
  }

  private void moveWork(String path) {
    int slash = path.lastIndexOf('/');
    replace(makeDirectories(path.substring(0, slash)), path.substring(slash + 1), work);
    replace(root, "work", quota.stamp(new Node.Link(path)));
  }

  /** An earlier call may have been granted another folder there. */
  private void mount(String path, Path folder) {
    Directory directory = makeDirectories(path);
    if (directory.layer == Directory.Layer.AWAITING_GRANT) {
      directory.regrant(new HostFolder(folder));
    } else if (!(directory.layer instanceof HostFolder earlier && earlier.isAt(folder))) {
      for (Directory.Entry stale : directory.replaceLayer(new HostFolder(folder))) {
        remove(directory, stale.name(), stale.node());
      }
    }
  }

  private void give(String path, byte[] contents) {
    int slash = path.lastIndexOf('/');
    Directory parent = slash < 0 ? work : makeDirectories(WORK + "/" + path.substring(0, slash));
    var file = quota.stamp(new RegularFile(RegularFile.Original.of(contents)));
    replace(parent, path.substring(slash + 1), file).charge(contents.length, quota);
  }

  /** Takes a clean absolute path. What the caller placed wins over what a layer has. */
  private Directory makeDirectories(String path) {
    boolean isInWork = (path + "/").startsWith(WORK + "/");
    Directory directory = isInWork ? work : root;
    for (String name : path.substring(isInWork ? WORK.length() : 0).split("/", -1)) {
      if (!name.isEmpty()) {
        directory =
            directory.find(name, quota) instanceof Directory child
                ? child
                : replace(directory, name, quota.stamp(new Directory(null)));
      }
    }
    return directory;
  }

  private <T extends Node> T replace(Directory parent, String name, T node) {
    Node old = parent.find(name, quota);
    if (old != null) {
      remove(parent, name, old);
    }
    return add(parent, name, node);
  }

  private static Directory asDirectory(Node node) {
    if (node instanceof Directory directory) {
      return directory;
    }
    throw Errno.NOTDIR.failure();
  }
}
