package dev.chartermcp.core.backend;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.net.ssl.SSLContext;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.pem.PemSslStoreBundle;
import org.springframework.boot.ssl.pem.PemSslStoreDetails;

/** A certificate authority made by OpenSSL. Each certificate is {@code <name>.crt} in its folder, beside {@code <name>.key}. */
record TestAuthority(Path folder) {
    private static final String NEW_KEY = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes";

    static TestAuthority in(Path folder) throws IOException, InterruptedException {
        var authority = new TestAuthority(Files.createDirectories(folder));
        authority.openssl(
                "req -x509 " + NEW_KEY + " -keyout ca.key -out ca.crt -days 2 -subj /CN=" + folder.getFileName());
        return authority;
    }

    void issue(String name, String alternativeNames, int days) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("extensions"), "subjectAltName=" + alternativeNames);
        openssl("req " + NEW_KEY + " -keyout %1$s.key -out %1$s.csr -subj /CN=%1$s".formatted(name));
        openssl(
                "x509 -req -in %1$s.csr -CA ca.crt -CAkey ca.key -CAcreateserial -extfile extensions -out %1$s.crt -days %2$d"
                        .formatted(name, days));
    }

    /** It presents that certificate, and trusts this authority. */
    SSLContext contextOf(String name) {
        return SslBundle.of(new PemSslStoreBundle(
                        PemSslStoreDetails.forCertificate("file:" + file(name + ".crt"))
                                .withPrivateKey("file:" + file(name + ".key")),
                        PemSslStoreDetails.forCertificate("file:" + file("ca.crt"))))
                .createSslContext();
    }

    Path file(String name) {
        return folder.resolve(name);
    }

    void openssl(String arguments) throws IOException, InterruptedException {
        Path log = file("openssl.log");
        Process process = new ProcessBuilder(List.of(("openssl " + arguments).split(" ", -1)))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        int exit = process.waitFor();
        assertThat(exit).as(Files.readString(log)).isZero();
    }
}
