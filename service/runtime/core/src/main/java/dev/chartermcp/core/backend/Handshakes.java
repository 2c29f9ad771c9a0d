package dev.chartermcp.core.backend;

import dev.chartermcp.spi.ToolException;
import io.netty.handler.ssl.NotSslRecordException;
import io.netty.handler.ssl.SslHandshakeTimeoutException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Tells a failed TLS handshake from other failures, and says why it failed. */
final class Handshakes {
    private static final Pattern ALERT = Pattern.compile("Received fatal alert: (\\w+)");
    private static final Pattern ABOUT_OUR_CERTIFICATE =
            Pattern.compile("\\w*certificate\\w*|unknown_ca|handshake_failure|access_denied|decrypt_error");

    private record Diagnosis(String cause, String remedy) {}

    private Handshakes() {}

    /** In TLS 1.3 a backend judges our certificate after our side of the handshake has ended, and reads no request before. */
    static boolean failedIn(Throwable failure) {
        return NotConnectedException.Stage.HANDSHAKE.stopped(failure)
                || alertIn(failure)
                        .filter(ABOUT_OUR_CERTIFICATE.asMatchPredicate())
                        .isPresent();
    }

    /** {@code settings} starts the names of the catalogue's variables. */
    static ToolException explain(Throwable failure, String peer, String settings) {
        Diagnosis found = diagnose(failure, settings);
        return new ToolException(
                "BACKEND_TLS_FAILED",
                "The TLS handshake with %s failed: %s.".formatted(peer, found.cause()),
                "Nothing was changed. Ask the operator to " + found.remedy() + ".");
    }

    private static Diagnosis diagnose(Throwable failure, String settings) {
        if (has(failure, CertificateExpiredException.class, CertificateNotYetValidException.class)) {
            return new Diagnosis("its certificate has expired, or is not valid yet", "have that renewed");
        }
        if (has(failure, CertPathBuilderException.class, CertPathValidatorException.class)) {
            return new Diagnosis(
                    "its certificate is not from an authority that this server trusts (%s)".formatted(rootOf(failure)),
                    "put that authority's certificate in " + settings + "TLS_CA_FILE");
        }
        if (has(failure, CertificateException.class)) {
            return new Diagnosis(
                    "its certificate is not valid for this host name (%s)".formatted(rootOf(failure)),
                    "use a name that the certificate has");
        }
        if (has(failure, NotSslRecordException.class)) {
            return new Diagnosis("it does not speak TLS on that port", "check the scheme and port of its URL");
        }
        if (has(failure, SslHandshakeTimeoutException.class, TimeoutException.class)) {
            return new Diagnosis("it did not finish in time", "check the scheme and port of its URL");
        }
        String certificate =
                "check whether it wants a client certificate, or another one, in " + settings + "TLS_CERT_FILE";
        return alertIn(failure)
                .map(alert -> new Diagnosis(
                        "it sent the alert " + alert,
                        ABOUT_OUR_CERTIFICATE.matcher(alert).matches() ? certificate : "check its TLS settings"))
                .orElseGet(() -> new Diagnosis("it broke off (%s)".formatted(rootOf(failure)), certificate));
    }

    private static Optional<String> alertIn(Throwable failure) {
        return ExceptionUtils.getThrowableList(failure).stream()
                .filter(SSLException.class::isInstance)
                .map(cause -> ALERT.matcher(String.valueOf(cause.getMessage())))
                .filter(Matcher::find)
                .map(alert -> alert.group(1))
                .findFirst();
    }

    private static boolean has(Throwable failure, Class<?>... types) {
        return ExceptionUtils.getThrowableList(failure).stream()
                .anyMatch(cause -> Stream.of(types).anyMatch(type -> type.isInstance(cause)));
    }

    private static String rootOf(Throwable failure) {
        List<Throwable> causes = ExceptionUtils.getThrowableList(failure);
        return StringUtils.abbreviate(
                StringUtils.defaultIfBlank(causes.get(causes.size() - 1).getMessage(), "the connection was closed"),
                200);
    }
}
