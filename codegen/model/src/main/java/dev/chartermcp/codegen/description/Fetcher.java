package dev.chartermcp.codegen.description;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.codegen.source.SourceFiles;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Fetches from one origin, with no credential. The limits on time, size and requests are for all its fetches together. */
final class Fetcher {
    static final Duration TIME = Duration.ofSeconds(30);

    private static final int MAX_REQUESTS = 2000;
    private static final int MAX_REDIRECTS = 5;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final URI origin;
    private final Duration time;
    private long nanosLeft;
    private int bytesLeft = SourceFiles.MAX_BYTES;
    private int requests;

    /** What came, and from where after any redirect. */
    @SuppressWarnings("ArrayRecordComponent") // Handed over once, and never compared.
    record Fetched(URI url, byte[] content) {}

    Fetcher(URI origin, Duration time) {
        this.origin = origin;
        this.time = time;
        nanosLeft = time.toNanos();
    }

    boolean mayFetch(URI url) {
        return origin.getScheme().equalsIgnoreCase(url.getScheme())
                && origin.getHost().equalsIgnoreCase(url.getHost())
                && port(origin) == port(url)
                && url.getRawUserInfo() == null;
    }

    /** @throws IOException with a whole message for the user */
    Fetched fetch(URI url) throws IOException {
        long start = System.nanoTime();
        try {
            return follow(url, start + nanosLeft);
        } catch (IOException e) {
            throw new IOException("%s cannot be fetched: %s.".formatted(shown(url), reason(e)), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("Fetching %s was interrupted.".formatted(shown(url)), e);
        } finally {
            nanosLeft -= System.nanoTime() - start;
        }
    }

    /** Without what may be secret: the user, the password and the query. */
    static String shown(URI url) {
        return "%s://%s%s%s"
                .formatted(
                        url.getScheme(),
                        requireNonNullElse(url.getHost(), ""),
                        url.getPort() < 0 ? "" : ":" + url.getPort(),
                        requireNonNullElse(url.getRawPath(), ""));
    }

    private Fetched follow(URI first, long deadline) throws IOException, InterruptedException {
        URI url = first;
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            HttpResponse<InputStream> response = send(url, deadline);
            try (InputStream body = response.body()) {
                if (response.statusCode() == 200) {
                    return new Fetched(url, read(body, deadline));
                }
                url = redirected(response);
            }
        }
        throw new IOException("it redirects more than %d times".formatted(MAX_REDIRECTS));
    }

    private HttpResponse<InputStream> send(URI url, long deadline) throws IOException, InterruptedException {
        if (++requests > MAX_REQUESTS) {
            throw new IOException("the description has more than %d files".formatted(MAX_REQUESTS));
        }
        long left = deadline - System.nanoTime();
        if (left <= 0) {
            throw new HttpTimeoutException("");
        }
        HttpRequest request = HttpRequest.newBuilder(url)
                .header("Accept", "application/json, application/yaml, */*;q=0.5")
                .timeout(Duration.ofNanos(left))
                .build();
        return client.send(request, HttpResponse.BodyHandlers.ofInputStream());
    }

    private URI redirected(HttpResponse<?> response) throws IOException {
        int status = response.statusCode();
        URI next = response.headers()
                .firstValue("Location")
                .filter(location -> REDIRECTS.contains(status))
                .flatMap(location -> Origin.resolve(response.uri(), location))
                .orElseThrow(() -> new IOException("the server answered " + status
                        + (status == 401 || status == 403
                                ? ". No credential is sent for a description, so save it to a file first"
                                : "")));
        if (!mayFetch(next)) {
            throw new IOException(
                    "it redirects to another origin, %s. If you trust that, give its URL".formatted(shown(next)));
        }
        return next;
    }

    /** A request's own timeout ends with the reply's headers, so the body is read on a thread that can be left. */
    private byte[] read(InputStream body, long deadline) throws IOException, InterruptedException {
        int most = bytesLeft + 1;
        FutureTask<byte[]> reading = new FutureTask<>(() -> body.readNBytes(most));
        Thread reader = new Thread(reading, "charter-fetch");
        reader.setDaemon(true);
        reader.start();
        try {
            byte[] content = reading.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            bytesLeft = Math.max(0, bytesLeft - content.length);
            if (content.length == most) {
                throw new IOException("the description is larger than 32 MiB");
            }
            return content;
        } catch (TimeoutException e) {
            throw new HttpTimeoutException("");
        } catch (ExecutionException e) {
            throw new IOException("the reply was cut off", e);
        } finally {
            reading.cancel(true);
        }
    }

    private String reason(IOException failure) {
        if (failure instanceof HttpTimeoutException) {
            return "the description did not arrive within %d s".formatted(time.toSeconds());
        }
        if (ExceptionUtils.hasCause(failure, UnresolvedAddressException.class)) {
            return "there is no host called " + origin.getHost();
        }
        if (failure instanceof SSLException) {
            return "the TLS handshake failed (%s)"
                    .formatted(ExceptionUtils.getRootCause(failure).getMessage());
        }
        return failure instanceof ConnectException
                ? "no connection could be made"
                : requireNonNullElse(failure.getMessage(), "the connection broke");
    }

    private static int port(URI url) {
        return url.getPort() >= 0 ? url.getPort() : url.getScheme().equalsIgnoreCase("https") ? 443 : 80;
    }
}
