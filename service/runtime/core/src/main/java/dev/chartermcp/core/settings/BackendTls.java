package dev.chartermcp.core.settings;

import dev.chartermcp.common.Variables;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.pem.PemContent;

/**
 * What the operator adds to TLS with one backend.
 *
 * @param authorities trusted beside the JVM's own
 * @param chain the client certificate and its issuers; empty if there is none
 * @param key that certificate's
 */
public record BackendTls(
        List<X509Certificate> authorities,
        List<X509Certificate> chain,
        @Nullable PrivateKey key) {
    public static final BackendTls NONE = new BackendTls(List.of(), List.of(), null);

    /** It reads the files, and so blocks. */
    static BackendTls read(SettingsReader reader, String prefix, CharterProperties.Tls given) {
        List<X509Certificate> authorities = certificates(reader, prefix + "ca-file", given.caFile());
        List<X509Certificate> chain = certificates(reader, prefix + "cert-file", given.certFile());
        if (given.certFile() == null) {
            if (given.keyFile() != null) {
                reader.problem(reader.nameOf(prefix + "key-file")
                        + " is set without the client certificate that the key is for.");
            }
            return new BackendTls(authorities, chain, null);
        }
        String property = prefix + (given.keyFile() == null ? "cert-file" : "key-file");
        String password =
                given.keyPassword() == null ? null : given.keyPassword().value();
        Optional<PrivateKey> key = pem(
                reader,
                property,
                given.keyFile() == null ? given.certFile() : given.keyFile(),
                content -> content.getPrivateKey(password),
                "no private key in PEM, or one that needs another password");
        if (key.isPresent() && !chain.isEmpty() && !belongTogether(key.get(), chain.get(0))) {
            reader.problem("The key in %s is not that of the first certificate in %s."
                    .formatted(reader.nameOf(property), reader.nameOf(prefix + "cert-file")));
        }
        return new BackendTls(authorities, chain, key.orElse(null));
    }

    /** A key prints its own secret. */
    @Override
    public String toString() {
        return "BackendTls[%d authorities, %d in the chain]".formatted(authorities.size(), chain.size());
    }

    private static List<X509Certificate> certificates(SettingsReader reader, String property, @Nullable String file) {
        return file == null
                ? List.of()
                : pem(reader, property, file, PemContent::getCertificates, "no certificate in PEM")
                        .orElse(List.of());
    }

    /** No message shows the value, in case a key was put there in place of its file's name. */
    private static <T> Optional<T> pem(
            SettingsReader reader, String property, String file, Function<PemContent, @Nullable T> part, String lack) {
        try {
            return Optional.ofNullable(part.apply(PemContent.load(Variables.pathOf(file))));
        } catch (IOException | InvalidPathException unreadable) {
            reader.problem(reader.nameOf(property) + " must be the path of a file that can be read.");
        } catch (IllegalStateException | IllegalArgumentException malformed) {
            reader.problem("The file in %s holds %s.".formatted(reader.nameOf(property), lack));
        }
        return Optional.empty();
    }

    private static boolean belongTogether(PrivateKey key, X509Certificate certificate) {
        String algorithm = switch (key.getAlgorithm()) {
            case "RSA" -> "SHA256withRSA";
            case "EC" -> "SHA256withECDSA";
            case "EdDSA", "Ed25519", "Ed448" -> "EdDSA";
            default -> null;
        };
        if (algorithm == null) {
            return key.getAlgorithm().equals(certificate.getPublicKey().getAlgorithm());
        }
        try {
            Signature signature = Signature.getInstance(algorithm);
            signature.initSign(key);
            byte[] signed = signature.sign();
            signature.initVerify(certificate.getPublicKey());
            return signature.verify(signed);
        } catch (GeneralSecurityException ofAnotherKind) {
            return false;
        }
    }
}
