package dev.chartermcp.core.auth;

import dev.chartermcp.common.Unguessable;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.storage.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * A random key for whoever started the server, which is the same at each start. Like the development key, it is good only
 * for a request that cannot have come from elsewhere.
 */
@Component
@Order(2)
public final class LocalKey implements CredentialKind {
    private static final Logger log = LoggerFactory.getLogger(LocalKey.class);
    private static final String PREFIX = "chl_";
    private static final Pattern FORM = Pattern.compile(PREFIX + "[\\w-]{43}");

    private final @Nullable Secret key;

    LocalKey(Settings settings) {
        boolean printed = settings.standalone() != null && settings.stdio() == null;
        key = printed && !settings.production() && settings.http().publicUrl() == null
                ? new Secret(keptIn(settings.store().dataDir().resolve("server/local-key")))
                : null;
    }

    /** Absent in production, with a public URL, over stdio and in a host application. */
    public Optional<Secret> value() {
        return Optional.ofNullable(key);
    }

    /** Whether a request carries this key, and came straight from this machine. */
    public boolean admits(IncomingRequest incoming) {
        String credential = incoming.credential();
        return credential != null && is(credential) && DevKey.isLocal(incoming);
    }

    @Override
    public boolean recognises(String credential, ServedCatalogue catalogue) {
        return is(credential);
    }

    @Override
    public Mono<Caller> verify(String credential, IncomingRequest incoming, ServedCatalogue catalogue) {
        return DevKey.isLocal(incoming)
                ? Mono.just(DevKey.caller(catalogue).asLocal())
                : Mono.error(
                        new RequestRefusedException(
                                401,
                                "INVALID_API_KEY",
                                "The local key works only from this machine, with no proxy between. \"keys create\" makes others."));
    }

    private boolean is(String credential) {
        return key != null && credential.startsWith(PREFIX) && key.matches(credential);
    }

    /** A server needs no writable disk, so without one the key lasts as long as the process. */
    private static String keptIn(Path file) {
        String fresh = PREFIX + Unguessable.token();
        try {
            String kept = PrivateFiles.readOrWrite(file, fresh).strip();
            if (FORM.matcher(kept).matches()) {
                return kept;
            }
            log.warn("{} holds no key, so the local key is for this run only. Delete the file.", file);
        } catch (IOException unwritable) {
            log.warn("The local key is for this run only, since it cannot be kept: {}", unwritable.toString());
        }
        return fresh;
    }
}
