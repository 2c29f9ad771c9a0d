package dev.chartermcp.oauth;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.GeneralException;
import dev.chartermcp.mcp.JsonRpcException;
import java.util.concurrent.Callable;

/** An error that OAuth has a name for. All of it is shown to the client. */
public final class OAuthException extends RuntimeException {
    private final ErrorObject error;

    public OAuthException(ErrorObject kind, String description) {
        super(description, null, false, false);
        this.error = kind.setDescription(ErrorObject.removeIllegalChars(description));
    }

    /** Runs one of Nimbus's parsers, which refuse bad input with checked and unchecked exceptions alike. */
    public static <T> T parsing(Callable<T> parser, ErrorObject otherwise) {
        try {
            return parser.call();
        } catch (GeneralException malformed) {
            ErrorObject named = requireNonNullElse(malformed.getErrorObject(), otherwise);
            throw new OAuthException(
                    named,
                    JsonRpcException.excerpt(requireNonNullElse(named.getDescription(), "The request is malformed.")));
        } catch (Exception malformed) {
            throw new OAuthException(otherwise, "The request is malformed.");
        }
    }

    public ErrorObject error() {
        return error;
    }
}
