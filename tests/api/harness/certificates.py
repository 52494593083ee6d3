"""Self-signed certificates for the loopback address."""

import ssl
import subprocess


class Certificate:
    def __init__(self, folder, name, alternative="IP:127.0.0.1"):
        self.path = folder / f"{name}.crt"
        self.key = folder / f"{name}.key"
        command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2".split()
        names = ["-subj", f"/CN={name}", "-addext", f"subjectAltName={alternative}"]
        subprocess.run(
            [*command, *names, "-out", self.path, "-keyout", self.key], check=True, capture_output=True
        )

    def trusted(self):
        return ssl.create_default_context(cafile=self.path)

    def served(self):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.path, self.key)
        return context
