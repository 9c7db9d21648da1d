package rules

// NoProjects is a glob on the folders whose manifests are samples or other people's, and so do not apply.
const NoProjects = "**/{test,tests,__tests__,testdata,test-data,test_data,fixtures,__fixtures__,examples,samples,templates," +
	"vendor,vendored,third_party,third-party,node_modules,site-packages}/**"
