"""Brings a context's folders into line with its sandbox's, and prints those that it then has."""


def _cloche_sync(changes: dict) -> None:
    import json
    import os
    import shutil

    home = "/home/user"
    for path in (f"{home}/{gone}" for gone in changes["gone"]):
        if os.path.lexists(path):
            (shutil.rmtree if os.path.isdir(path) else os.remove)(path)
    for path in (f"{home}/{folder}" for folder in changes["folders"]):
        if os.path.isfile(path):
            os.remove(path)
        os.makedirs(path, exist_ok=True)
    if directory := changes.get("directory"):
        os.makedirs(directory, exist_ok=True)
        os.chdir(directory)
    folders = [folder[len(home) + 1 :] for folder, _, _ in os.walk(home)]
    os.write(1, json.dumps(folders[1:]).encode())


_cloche_sync(globals()["inputs"])
del _cloche_sync
