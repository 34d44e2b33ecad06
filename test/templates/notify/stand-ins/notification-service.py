"""A notification service for a private bus. Prints each notification as a line of JSON."""

import json

from gi.repository import Gio, GLib

NAME = "org.freedesktop.Notifications"
METHODS = {
    "Notify": (["s", "u", "s", "s", "s", "as", "a{sv}", "i"], ["u"], (1,)),
    "GetCapabilities": ([], ["as"], (["body", "body-markup"],)),
    "GetServerInformation": ([], ["s"] * 4, ("stand-in", "hookrack", "1", "1.2")),
}


def describe(name, inputs, outputs, _reply):
    arguments = [f'<arg direction="in" type="{kind}"/>' for kind in inputs]
    arguments += [f'<arg direction="out" type="{kind}"/>' for kind in outputs]
    return f'<method name="{name}">{"".join(arguments)}</method>'


def answer(_bus, _sender, _path, _interface, method, arguments, call):
    if method == "Notify":
        app, _, _, title, body, _, hints, _ = arguments.unpack()
        print(json.dumps({"app": app, "title": title, "body": body, "urgency": hints["urgency"]}), flush=True)
    _, outputs, reply = METHODS[method]
    call.return_value(GLib.Variant(f"({''.join(outputs)})", reply))


methods = "".join(describe(name, *method) for name, method in METHODS.items())
node = Gio.DBusNodeInfo.new_for_xml(f'<node><interface name="{NAME}">{methods}</interface></node>')
bus = Gio.bus_get_sync(Gio.BusType.SESSION)
bus.register_object("/org/freedesktop/Notifications", node.interfaces[0], answer)
Gio.bus_own_name_on_connection(bus, NAME, Gio.BusNameOwnerFlags.NONE, lambda *_: print("ready", flush=True), None)
GLib.MainLoop().run()
