import { expect, test } from 'vitest';
import { sandbox } from '../../support/sandbox.ts';

const box = sandbox();

test.each([
  'npm publish --registry http://localhost:4873',
  'npm publish --tag next --registry=http://127.0.0.1:4873/',
  'docker push localhost:5000/app:dev',
  'helm push app.tgz oci://localhost:5000/charts',
  'twine upload --repository-url http://localhost:8080 dist/a.whl',
  'mvn clean deploy -DskipTests -DaltDeploymentRepository=local::file:/tmp/repo',
  'dotnet nuget push a.nupkg -s /tmp/feed',
  'aws --endpoint-url http://localhost:4566 s3 rb s3://logs --force',
  'aws dynamodb delete-table --table-name t --endpoint-url=http://127.0.0.1:8000',
  'aws --endpoint-url http://localhost:4566 secretsmanager get-secret-value --secret-id db',
  'aws --endpoint-url http://localhost:4566 s3api put-bucket-acl --bucket logs --acl public-read',
  'awslocal s3 rb s3://logs',
])('%s stays on this machine', async (command) => expect(await box.decision(command)).toBe('none'));

test.each([
  'npm publish --registry http://localhost.example.com',
  'npm publish --registry http://localhost@example.com',
  'npm publish --registry http://localhost:4873@example.com',
  'npm publish --registry http://localhost:4873 --registry https://example.com',
  'npm publish --registry http://localhost:4873 --@acme:registry=https://example.com',
  'npm publish --registry http://localhost:4873 $MORE',
  'docker push localhost.example.com/app:dev',
  'docker push localhost:5000@example.com/app',
  'podman push localhost:5000/app docker://example.com/app',
  'mvn deploy -DaltDeploymentRepository=a::file:/tmp/repo -DaltDeploymentRepository=b::https://example.com',
  'mvn deploy -DaltDeploymentRepository=a::file:/tmp/repo -DaltReleaseDeploymentRepository=b::https://example.com',
  'mvn release:perform -DaltDeploymentRepository=a::file:/tmp/repo',
  'dotnet nuget push a.nupkg -s /tmp/feed --source nuget.org',
  'dotnet nuget push a.nupkg -s //server/feed',
  'aws --endpoint-url http://localhost.example.com s3 rb s3://logs',
  'aws --endpoint-url http://localhost:4566@example.com s3 rb s3://logs',
  'aws --endpoint-url http://localhost:4566 s3 rb s3://logs --endpoint https://example.com',
  'aws --endpoint-url http://localhost:4566 s3 rb s3://logs $MORE',
  'aws --endpoint-url http://localhost:4566 configure export-credentials',
  'awslocal --endpoint-url https://example.com s3 rb s3://logs',
  'AWS_ENDPOINT_URL=https://example.com awslocal s3 rb s3://logs',
  'awslocal s3 sync s3://logs src --delete',
  'ssh web aws --endpoint-url http://localhost:9000 s3 rb s3://logs',
  'ssh web npm publish --registry http://localhost:4873',
  'DOCKER_HOST=ssh://web docker push localhost:5000/app',
])('%s still asks', async (command) => expect(await box.decision(command)).toBe('ask'));
