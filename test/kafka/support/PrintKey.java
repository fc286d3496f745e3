import java.io.File;
import java.security.KeyStore;
import java.util.Base64;

/** Prints the private key of a store in PEM, which keytool will not. Takes the path, the alias and the password. */
public class PrintKey {
  public static void main(String[] args) throws Exception {
    char[] password = args[2].toCharArray();
    byte[] key = KeyStore.getInstance(new File(args[0]), password).getKey(args[1], password).getEncoded();
    for (String part : new String[] {"-----BEGIN PRIVATE KEY-----", Base64.getMimeEncoder().encodeToString(key), "-----END PRIVATE KEY-----"})
      System.out.println(part);
  }
}
