package lib.identity_test

import data.lib.identity

# The id is what `openssl pkey -pubin -outform DER | sha256sum` prints.
test_key_id if identity.key_id(pem) == "d880cecc0766bed9ae5322972f3165eb13b64419212c4c1bb27933e04c78bb43"

pem := `-----BEGIN PUBLIC KEY-----
MCowBQYDK2VwAyEAWZpsIuI36LVnyeoO5kv9xznVKfLnCgfDdGwT479YcRA=
-----END PUBLIC KEY-----
`
