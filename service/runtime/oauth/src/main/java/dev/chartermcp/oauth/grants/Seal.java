package dev.chartermcp.oauth.grants;

import com.nimbusds.jose.EncryptionMethod;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWEAlgorithm;
import com.nimbusds.jose.JWEHeader;
import com.nimbusds.jose.JWEObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.DirectDecrypter;
import com.nimbusds.jose.crypto.DirectEncrypter;
import java.text.ParseException;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;

/** Authenticated encryption under a long secret: only its holder can read what is sealed, or have sealed it. */
public final class Seal {
    private static final JWEHeader HEADER = new JWEHeader(JWEAlgorithm.DIR, EncryptionMethod.A256GCM);

    private final byte[] key;

    public Seal(String secret) {
        key = DigestUtils.sha256(secret);
    }

    public String close(String text) {
        try {
            var sealed = new JWEObject(HEADER, new Payload(text));
            sealed.encrypt(new DirectEncrypter(key));
            return sealed.serialize();
        } catch (JOSEException impossible) {
            throw new IllegalStateException("Every JVM has AES-GCM", impossible);
        }
    }

    public Optional<String> open(String text) {
        try {
            JWEObject sealed = JWEObject.parse(text);
            sealed.decrypt(new DirectDecrypter(key));
            return Optional.of(sealed.getPayload().toString());
        } catch (ParseException | JOSEException | RuntimeException notOurs) {
            return Optional.empty();
        }
    }
}
